// The parts that the runtime is built on: a clock, ids and a model that obey the explorer, and a store that it watches.
import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { JournalEvent, Store } from "../../runtime/index.ts";
import { type ModelRequest, say, scriptedModel } from "../scripted-model.ts";
import type { Moment, Replies } from "./moves.ts";
import type { Rig } from "./setup.ts";

export type Written = { journal: string; event: JournalEvent };

/** What the harness saw during one move. */
export interface Observations {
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
  /** Called at each moment of a commit, which waits for it. `pending` is the outcome that it is about to store. */
  onMoment: ((moment: Moment | "waiting", pending: Written[]) => unknown) | undefined;
  /** While true, the process has crashed: its writes fail, and its errors are ignored. */
  isDead = false;
  #seen: Observations = { written: [], errors: [], offers: [] };
  #model = scriptedModel();

  constructor(store: Store) {
    this.rig = {
      store: this.#watched(store),
      model: {
        ...this.#model,
        doGenerate: (options: LanguageModelV3CallOptions) => this.#model.doGenerate(options),
        doStream: (options: LanguageModelV3CallOptions) => this.#model.doStream(options),
      },
      clock: { now: () => this.now, sleep: () => this.#reach("waiting") },
      newId: (prefix) => `${prefix}_x${String(++this.idsGiven).padStart(6, "0")}`,
      onError: (error) => this.isDead || this.#seen.errors.push(error),
    };
  }

  /** Scripts the model's replies for the next move. The returned object is filled in as that move is played. */
  watch(replies: Replies = []): Observations {
    const seen: Observations = { written: [], errors: [], offers: [] };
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

  async #reach(moment: Moment | "waiting", pending: Written[] = []): Promise<void> {
    await this.onMoment?.(moment, pending);
    if (this.isDead) throw new Error("the process has crashed");
  }

  /** Wraps the store, to record the events of every journal once their write has succeeded. */
  #watched(store: Store): Store {
    const inJournal = (journal: string, events: readonly JournalEvent[]) => events.map((event) => ({ journal, event }));
    const hasStarted = (proposal: string) =>
      this.#seen.written.some(({ event }) => event.type === "started" && event.proposal === proposal);
    const isOutcome = (event: JournalEvent) => {
      const endsProposal = event.type === "committed" || event.type === "unknown" || event.type === "closed";
      return endsProposal && hasStarted(event.proposal);
    };

    return {
      get data() {
        return store.data;
      },
      append: async (journal, position, events) => {
        const written = inJournal(journal, events);
        if (this.isDead || events.some(isOutcome)) await this.#reach("effect", written);
        await store.append(journal, position, events);
        this.#seen.written.push(...written);
      },
      transaction: async (locks, work) => {
        await this.#reach("start");
        const written: Written[] = [];
        const result = await store.transaction(locks, (transaction) =>
          work({
            data: transaction.data,
            async append(journal, position, events) {
              await transaction.append(journal, position, events);
              written.push(...inJournal(journal, events));
            },
          }),
        );
        this.#seen.written.push(...written);
        if (written.some(({ event }) => event.type === "started")) await this.#reach("intent");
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
}
