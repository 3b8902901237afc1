import { Queues } from "../../base/queues.ts";
import { holdersOf, type Intents, intentsAfter } from "../intents/in-memory.ts";
import { draftOf } from "./draft.ts";
import type { Approval, Events } from "./events.ts";
import { standingOf } from "./queries.ts";
import { type Store, staleWrite } from "./store.ts";

/**
 * A store that lasts as long as the process. `data` is any plain data: a transaction works on a copy, which
 * replaces `store.data` if it succeeds. Without `data`, every action is treated as external.
 */
export function memoryStore(): Store<undefined>;
export function memoryStore<Data>(data: Data): Store<Data>;
export function memoryStore(initial?: unknown): Store {
  let data = initial;
  // A journal is replaced, never changed, so a snapshot can share it.
  let journals = new Map<string, Events>();
  let intents: Intents = [];
  const turns = new Queues();
  const writes = new Queues();
  // One writer at a time, which covers every lock.
  const inWriteOrder = <T>(work: () => Promise<T>) => writes.run("", work);

  function extended(conversation: string, journal: Events = [], position: number, events: Events): Events {
    if (journal.length !== position) throw staleWrite(conversation);
    return journal.concat(events);
  }

  function held(journal: Events): Approval[] {
    return journal.filter((event) => event.type === "held").map((event) => event.approval);
  }

  return {
    get data() {
      return data;
    },
    read: async (conversation, from = 0) => journals.get(conversation)?.slice(from) ?? [],
    append: (conversation, position, events) =>
      inWriteOrder(async () => {
        const journal = extended(conversation, journals.get(conversation), position, events);
        intents = intentsAfter(intents, events);
        journals.set(conversation, journal);
      }),
    transaction: (_locks, work) =>
      inWriteOrder(async () => {
        // An external commit that is running was handed `data`, and would lose its writes if a copy replaced that.
        const isShared = intents.some(({ status }) => status === "running");
        const { draft, writeBack } = isShared ? draftOf(data) : { draft: structuredClone(data), writeBack: undefined };
        const written = new Map<string, Events>();
        let draftIntents = intents;
        const result = await work({
          data: draft,
          async append(conversation, position, events) {
            const journal = extended(
              conversation,
              written.get(conversation) ?? journals.get(conversation),
              position,
              events,
            );
            draftIntents = intentsAfter(draftIntents, events);
            written.set(conversation, journal);
          },
        });
        if (writeBack) writeBack();
        else data = draft;
        intents = draftIntents;
        for (const [conversation, journal] of written) journals.set(conversation, journal);
        return result;
      }),
    exclusive: (conversation, work) => turns.run(conversation, work),
    approvals: async () =>
      [...journals.values()]
        .flatMap((journal) => held(journal).filter(({ id }) => standingOf(journal, id)?.type === "held"))
        .sort((a, b) => a.askedAt - b.askedAt),
    approval: async (id) => [...journals.values()].flatMap(held).find((approval) => approval.id === id),
    intents: async (locks) => holdersOf(intents, locks),
    async snapshot() {
      const copy = { data: structuredClone(data), journals: new Map(journals), intents };
      return async () => {
        data = structuredClone(copy.data);
        journals = new Map(copy.journals);
        intents = copy.intents;
      };
    },
  };
}
