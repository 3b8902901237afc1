// Unsettled intents, kept in this process: by the memory store, and for a store that does not keep them itself.
import { GuichetError } from "../errors.ts";
import type { Events, Intent } from "../journal/events.ts";
import type { Store } from "../journal/store.ts";

/** Oldest first. A list is replaced and never changed, so a snapshot can share it. */
export type Intents = readonly Intent[];

export type StoreWithIntents<Data = unknown> = Store<Data> & Required<Pick<Store, "intents">>;

export function holdersOf(intents: Intents, locks: readonly string[] | undefined): Intent[] {
  return intents.filter((intent) => locks === undefined || intent.locks.some((lock) => locks.includes(lock)));
}

/** The intents once these events are stored. Throws "lock_held" for a grant that one of them keeps out. */
export function intentsAfter(before: Intents, events: Events): Intents {
  let intents = before;
  for (const event of events) {
    if (event.type === "granted" && holdersOf(intents, event.locks ?? []).length > 0)
      throw new GuichetError("lock_held", `an unsettled intent holds a lock of ${event.proposal}`);
    if (event.type === "committed" || event.type === "closed")
      intents = intents.filter(({ id }) => id !== event.proposal);
    if ((event.type === "started" || event.type === "unknown") && event.intent) {
      const others = intents.filter(({ id }) => id !== event.proposal);
      intents = [...others, event.intent].sort((a, b) => a.startedAt - b.startedAt);
    }
  }
  return intents;
}

/** A store with no `intents` gets them from its runtime, so they hold neither for other runtimes nor through a crash. */
export function withIntents<Data>(store: Store<Data>): StoreWithIntents<Data> {
  if (keepsIntents(store)) return store;
  let intents: Intents = [];
  return {
    get data() {
      return store.data;
    },
    intents: async (locks) => holdersOf(intents, locks),
    async append(conversation, position, events) {
      await store.append(conversation, position, events);
      intents = intentsAfter(intents, events);
    },
    async transaction(locks, work) {
      const started = new Set<string>();
      try {
        return await store.transaction(locks, (transaction) =>
          work({
            data: transaction.data,
            async append(conversation, position, events) {
              await transaction.append(conversation, position, events);
              // Noted at once, since the next holder of these locks may start before this transaction is answered.
              intents = intentsAfter(intents, events);
              for (const event of events) if (event.type === "started") started.add(event.proposal);
            },
          }),
        );
      } catch (error) {
        intents = intents.filter(({ id }) => !started.has(id));
        throw error;
      }
    },
    read: (conversation, from) => store.read(conversation, from),
    exclusive: (conversation, work) => store.exclusive(conversation, work),
    approvals: () => store.approvals(),
    approval: (id) => store.approval(id),
    snapshot: () => store.snapshot(),
  };
}

function keepsIntents<Data>(store: Store<Data>): store is StoreWithIntents<Data> {
  return store.intents !== undefined;
}
