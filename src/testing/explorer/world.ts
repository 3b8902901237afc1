// The system under test, which can be played one move at a time, saved and put back.
import { type Agent, GuichetError, type Tool } from "../../runtime/index.ts";
import type { Evidence } from "./audit.ts";
import { auditMove } from "./audit-move.ts";
import { type Books, type Chat, circumstances, interruptedIn, isLive, stateKey } from "./books.ts";
import { Harness, type Observations } from "./harness.ts";
import { type Move, questionOf, type Replies, saysYes, timeTaken } from "./moves.ts";
import { asPart, type Person, withSecondTab } from "./people.ts";
import { askAgain, PROMPT, prepareMove } from "./play.ts";
import { type Breach, type CurrentTerms, checkInvariants } from "./promises.ts";
import { Runtimes } from "./restarts.ts";
import { type AnySetup, isExternal, type Step } from "./setup.ts";

const START = Date.parse("2026-01-05T09:00:00Z");

/** Never changed once it is made. */
export interface State {
  key: string;
  books: Books;
  records: unknown;
  /** How it was reached from the start. */
  moves: readonly Move[];
}

export interface Played {
  step: Step;
  evidence: Evidence;
  breaches: Breach[];
  state: State;
}

export type Saved = { state: State; restore(): Promise<void> };

export class World {
  readonly setup: AnySetup;
  /** Sub-agents too. */
  readonly agents: ReadonlyMap<string, Agent>;
  readonly mainAgent: Agent;
  readonly #harness: Harness;
  /** Whether the runtime holds state that a snapshot of the store misses: caches, rate limits or intents in memory. */
  readonly #keepsMemory: boolean;
  readonly #runtimes: Runtimes;
  #state: State;
  /** The snapshot that the store still equals, if any. Restoring that one can be skipped. */
  #unchangedSince: unknown;

  /** Runs `work` on a world at its start, then leaves the store as it was. */
  static async using<T>(setup: AnySetup, work: (world: World, start: Saved) => Promise<T>): Promise<T> {
    const restore = await setup.store.snapshot();
    try {
      const world = new World(setup);
      await world.#open();
      return await work(world, await world.save());
    } finally {
      await restore();
    }
  }

  private constructor(setup: AnySetup) {
    this.#harness = new Harness(setup.store);
    this.#runtimes = new Runtimes(setup, this.#harness.rig);
    const { runtime, agents } = this.#runtimes.get();
    this.mainAgent = runtime.agents[0];
    this.agents = new Map([...agents].filter(([name]) => !setup.idleAgents?.includes(name)));
    for (const agent of agents.values()) {
      if (agent.model) throw badSetup(`the agent ${agent.name} has a model of its own, which it cannot play`);
    }
    const hasExternal = this.tools.some((tool) => isExternal(tool, setup));
    this.setup = hasExternal ? { ...setup, users: withSecondTab(setup.users) } : setup;
    this.#keepsMemory =
      (hasExternal && !setup.store.intents) ||
      this.tools.some((tool) => tool.rateLimit || (tool.kind === "read" && tool.cacheMs));
    const nothingYet = {
      restarted: false,
      without: undefined,
      chats: [],
      requests: [],
      intents: [],
      ids: {},
      actions: 0,
    };
    const books = { ...nothingYet, now: setup.now ?? START, own: setup.books?.opening };
    this.#state = { key: "", books, records: undefined, moves: [] };
  }

  /** Those of all agents. */
  get tools(): Tool[] {
    return [...new Set([...this.agents.values()].flatMap((agent) => [...agent.tools.values()]))];
  }

  get state(): State {
    return this.#state;
  }

  async save(): Promise<Saved> {
    const restoreStore = await this.setup.store.snapshot();
    const [state, idsGiven] = [this.#state, this.#harness.idsGiven];
    this.#unchangedSince = restoreStore;
    return {
      state,
      restore: async () => {
        if (this.#unchangedSince !== restoreStore) await restoreStore();
        this.#unchangedSince = restoreStore;
        this.#state = state;
        this.#harness.idsGiven = idsGiven;
        if (this.#keepsMemory) this.#runtimes.stop();
      },
    };
  }

  /** Undefined, with nothing done, if the move makes no sense here. */
  async play(move: Move): Promise<Played | undefined> {
    const { setup } = this;
    const { records: before, moves } = this.#state;
    const [harness, runtimes] = [this.#harness, this.#runtimes];
    const books = { ...this.#state.books, now: this.#state.books.now + timeTaken(move, this.#state.books) };
    if (move.do === "restart" && move.without !== undefined && !runtimes.canSwitchOff(move.without)) return undefined;
    harness.now = books.now;
    const currentTerms = await this.#currentTerms(move.do === "crash" ? move.during : move);
    if (books.restarted) runtimes.stop();
    const { runtime, agents } = runtimes.get(books.without);
    const perform = prepareMove(move, { setup, harness, runtime, books, records: before });
    if (!perform) return undefined;

    const seen = this.#watch("replies" in move ? move.replies : []);
    const answer = await perform();
    const after = await this.#observe(books.now);
    const evidence = { ...seen, ...answer, move, before, after, currentTerms };
    const { calls, commits, books: next, breaches: broken } = await auditMove(evidence, books, { setup, agents });
    const { now, requests } = next;
    const waiting = requests
      .filter((it) => isLive(it, now))
      .map(({ tool, args, user, context, total }) => ({ tool, args, user, context, total }));
    const step = { move, now, before, after, calls, commits, waiting, result: answer.result, errors: seen.errors };
    const breaches = [...broken, ...(await checkInvariants(setup, step, books.own))];
    next.own = setup.books?.keep(next.own, step);
    this.#state = { key: stateKey(next, after), books: next, records: after, moves: [...moves, move] };
    return { step, evidence, breaches, state: this.#state };
  }

  /** Must be called before anything that may write to the store. */
  #watch(replies?: Replies): Observations {
    this.#unchangedSince = undefined;
    return this.#harness.watch(replies);
  }

  async #open(): Promise<void> {
    const { books } = this.#state;
    this.#harness.now = books.now;
    const parts = this.setup.users.map(asPart);
    if (parts.length === 0) throw badSetup("it needs at least one user");
    await this.#assertUsesRig(parts);
    const chats: Chat[] = [];
    for (const { user, context, hasSent = [] } of parts) {
      const chat = await this.#runtimes.get().runtime.open({ user, context });
      const attachments = [...hasSent];
      if (attachments.length > 0) await chat.send("", { attachments });
      const nothingYet = { withHuman: false, isTaken: false, recaps: [], justRecapped: false, findings: {} };
      chats.push({ id: chat.id, user, context, attachments, ...nothingYet });
    }
    const [opening, records] = [{ ...books, chats }, await this.#observe(books.now)];
    this.#state = { key: stateKey(opening, records), books: opening, records, moves: [] };
  }

  /** A runtime that ignores the rig would pass without having been tested, and might call a real model. */
  async #assertUsesRig(people: readonly Person[]): Promise<void> {
    const harness = this.#harness;
    const { restore } = await this.save();
    const seen = this.#watch();
    // A hook may turn some users' messages away, so one that reaches the model is enough.
    for (const { user, context } of people) {
      const chat = await this.#runtimes.get().runtime.open({ user, context });
      if (seen.written[0]?.event.at !== harness.now || harness.idsGiven === 0)
        throw badSetup("the runtime must use the rig's store, clock and newId: createRuntime({ agents, ...rig })");
      await chat.send(PROMPT);
      if (seen.offers.length > 0) break;
    }
    if (seen.offers.length === 0)
      throw badSetup(`the runtime must use the rig's model, and its hooks must let "${PROMPT}" through`);
    await restore();
  }

  async #observe(now: number): Promise<unknown> {
    const { observe, store } = this.setup;
    const records = observe ? await observe(store.data, now) : store.data;
    try {
      return structuredClone(records);
    } catch {
      throw badSetup("it cannot copy the store's records: give it an `observe` that returns them as plain data");
    }
  }

  /** Before a yes to terms that may be out of date, asks again on a copy of the world to get the current ones. */
  async #currentTerms(move: Move): Promise<CurrentTerms | undefined> {
    const { books, records } = this.#state;
    const question = saysYes(move) ? questionOf(move, books) : undefined;
    // The move may settle an intent before its own checks, which asking again would not.
    if (interruptedIn(books).length > 0) return undefined;
    if (!question || !isLive(question, books.now) || question.agent !== this.mainAgent.name) return undefined;
    if (!books.chats.some(({ id }) => id === question.journal)) return undefined;
    if (question.askedIn === circumstances(books, records, question.id)) return undefined;

    const { restore } = await this.save();
    const { written } = this.#watch();
    await askAgain(this.#runtimes.get(books.without).runtime, question, move.do === "approve");
    await restore();
    const events = written.map(({ event }) => event);
    const outcome = events.findLast((event) => event.type === "called")?.outcome;
    if (outcome?.status === "refused" && outcome.code !== "rate_limited") return { refusal: outcome.message };
    return events.findLast((event) => event.type === "proposed")?.proposal;
  }
}

export function badSetup(problem: string): GuichetError {
  return new GuichetError("bad_definition", `the explorer cannot start: ${problem}`);
}
