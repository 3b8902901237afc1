// The parts that the runtime is built on: a clock, ids and a model that obey the explorer, and a store that it watches.
import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { JournalEvent, Store } from "../../runtime/index.ts";
import { type ModelRequest, say, scriptedModel } from "../scripted-model.ts";
import type { Replies } from "./moves.ts";
import type { Rig } from "./setup.ts";

export type Written = { journal: string; event: JournalEvent };

/** What the rig saw during one move. */
export interface Sighting {
  written: Written[];
  errors: unknown[];
  /** The tools on offer each time that the model was asked. */
  offers: string[][];
}

/** Matches the ids that the rig gives out. */
export const GENERATED_ID = /_x\d{6}/g;

const SMALL_TALK = say("Is there anything else?");

export class Harness {
  readonly rig: Rig<unknown>;
  now = 0;
  idsGiven = 0;
  #seen: Sighting = { written: [], errors: [], offers: [] };
  #model = scriptedModel();

  constructor(store: Store) {
    this.rig = {
      store: watched(store, (written) => this.#seen.written.push(...written)),
      model: {
        ...this.#model,
        doGenerate: (options: LanguageModelV3CallOptions) => this.#model.doGenerate(options),
        doStream: (options: LanguageModelV3CallOptions) => this.#model.doStream(options),
      },
      clock: { now: () => this.now, sleep: async () => {} },
      newId: (prefix) => `${prefix}_x${String(++this.idsGiven).padStart(6, "0")}`,
      onError: (error) => this.#seen.errors.push(error),
    };
  }

  /** Gives the model its lines for the next move. What is returned fills up as that move is played. */
  watch(replies: Replies = []): Sighting {
    const seen: Sighting = { written: [], errors: [], offers: [] };
    const reply = ({ tools }: ModelRequest) => {
      const calls = replies[seen.offers.push(tools) - 1] ?? [];
      model.play(reply);
      return calls.length > 0 ? { calls } : SMALL_TALK;
    };
    const model = scriptedModel([reply]);
    this.#model = model;
    this.#seen = seen;
    return seen;
  }
}

/** Tells of the events that were stored, in any journal, once they are there to stay. */
function watched(store: Store, tell: (written: Written[]) => void): Store {
  return {
    get data() {
      return store.data;
    },
    async append(journal, position, events) {
      await store.append(journal, position, events);
      tell(events.map((event) => ({ journal, event })));
    },
    async transaction(locks, work) {
      const written: Written[] = [];
      const result = await store.transaction(locks, (transaction) =>
        work({
          data: transaction.data,
          async append(journal, position, events) {
            await transaction.append(journal, position, events);
            written.push(...events.map((event) => ({ journal, event })));
          },
        }),
      );
      tell(written);
      return result;
    },
    read: (journal, from) => store.read(journal, from),
    exclusive: (journal, work) => store.exclusive(journal, work),
    approvals: () => store.approvals(),
    approval: (id) => store.approval(id),
    intents: store.intents?.bind(store),
    snapshot: () => store.snapshot(),
  };
}
