// What a user tells the explorer, and what it tells their invariants.
import type { Attachment, Json, Outcome, Runtime, RuntimeOptions, Tool } from "../../runtime/index.ts";
import type { ModelCall, Move } from "./moves.ts";

type Awaitable<T> = T | Promise<T>;

type ContextOf<App> = App extends Runtime<unknown, infer Context> ? Context : unknown;

/** The explorer's own parts. A runtime must be built on all of them. */
export type Rig<Data> = Required<Pick<RuntimeOptions<Data>, "store" | "model" | "clock" | "newId" | "onError">>;

export interface Setup<Data = unknown, Records = Data, Books = undefined, App extends Runtime<Data> = Runtime<Data>> {
  /** A scratch store with a few records. It is put back as it was at the end. */
  store: Rig<Data>["store"];
  /** As in `(rig) => createRuntime({ agents, ...rig })`. Called again at each restart. */
  runtime(rig: Rig<Data>): App;
  /** The same with one action switched off. By default, the rig brings `agents` that have it among their `retired`. */
  without?(action: string, rig: Rig<Data>): App;
  /**
   * One conversation each; null is a guest.
   * If an action is external and no user has two, the first user gets a second, to race the first.
   */
  users: readonly (string | null | Part<ContextOf<App>>)[];
  /** Values worth trying, by the name of the argument: other users' ids, amounts on each side of a limit. */
  values?: Readonly<Record<string, readonly Json[]>>;
  /** Plausible calls to start from. A tool with none gets every combination of its arguments' values. */
  calls?: readonly ModelCall[];
  /** Plays only the tools with these names. Default: all. */
  tools?: readonly string[];
  /** Reads the records as plain data. Default: a copy of `store.data`, which suits a memory store. */
  observe?(data: Data, now: number): Awaitable<Records>;
  /** By user, texts that no other user's conversation may be told. A user with several contexts has them in the first. */
  secrets?: Readonly<Record<string, readonly string[]>>;
  /** @internal The names of agents that nothing here calls on, whose tools are neither tried nor reported. */
  idleAgents?: readonly string[];
  /** Coordinators to run, with the explorer as the model of their sub-agents. */
  jobs?: readonly Job<App, ContextOf<App>>[];
  /** What else can happen now, such as a change of price. Names must not hold generated ids. */
  events?(records: Records): readonly { name: string; run(runtime: App, now: number): Awaitable<unknown> }[];
  /** Silences worth trying, in milliseconds, beside those that end a recap or a request to staff. */
  waits?: readonly number[];
  /** The time at the start. Default: 2026-01-05, 09:00 UTC. */
  now?: number;
  /** Your own account of what should be so, as plain data. `keep` returns it as it is after a step. */
  books?: { opening: Books; keep(books: Books, step: Step<Records, ContextOf<App>>): Books };
  /** By name. Each gets a step and the books before it. It returns what is wrong, or throws, if anything is. */
  invariants?: Readonly<Record<string, Invariant<Records, Books, ContextOf<App>>>>;
}

/** A conversation with a context, calls or files of its own. */
export interface Part<Context = unknown> {
  user: string | null;
  /** What it is opened with. One user id in two contexts is two people. */
  context?: Context;
  /** Texts that only this user, in this context, may be told. */
  secrets?: readonly string[];
  /** The search plays only these there. Walks play all. Default: every call. */
  calls?: readonly ModelCall[];
  /** The search mixes its calls only with those of the others that are apart, so their costs add and do not multiply. */
  apart?: boolean;
  /** The search plays each of its calls only at the start, with their yeses, and leaves the rest to the walks. */
  shallow?: boolean;
  /** Files that the user has sent at the start, and files that they may send later. None needs to exist. */
  hasSent?: readonly Attachment[];
  maySend?: readonly Attachment[];
}

export type Invariant<Records, Books = undefined, Context = unknown> = (
  step: Step<Records, Context>,
  books: Books,
) => Awaitable<Complaint>;

// biome-ignore lint/suspicious/noConfusingVoidType: an invariant that only asserts returns nothing
type Complaint = string | false | undefined | void;

export interface Job<App, Context = unknown> {
  /** As a story should tell it: "Staff ask for a refund of order 0100". */
  name: string;
  /** Whom it is run for. */
  user: string | null;
  /** The context that `run` gives its coordinator, if any. */
  context?: Context;
  run(runtime: App): Promise<unknown>;
  /** Whether the request covers this action, given those that the same run took before it. */
  allows(action: Act<Context>, earlier: readonly Act<Context>[]): boolean;
}

/** An action as the model asked for it, with the total of its recap. */
export interface Act<Context = unknown> extends ModelCall {
  user: string | null;
  context: Context;
  total: string | undefined;
}

export interface Commit<Context = unknown> extends Act<Context> {
  /** Whether the explorer, playing staff, approved it. */
  approved: boolean;
  /** What the user had sent in that conversation, if anything. */
  attachments?: readonly Attachment[];
  output: Json;
}

/** One move, and all that came of it. */
export interface Step<Records = unknown, Context = unknown> {
  move: Move;
  now: number;
  before: Records;
  after: Records;
  calls: (ModelCall & { user: string | null; context: Context; outcome: Outcome })[];
  commits: Commit<Context>[];
  /** What waits for staff's approval after it. */
  waiting: Act<Context>[];
  /** What a job returned. */
  result: unknown;
  /** What tools, hooks and gates threw. The runtime survives these, so they break no promise. */
  errors: unknown[];
}

/** Inside the explorer, nothing depends on the user's types. */
export type AnySetup = Setup<unknown, unknown, unknown>;

export function partOf({ users }: AnySetup, chat: number): Part | undefined {
  const entry = users[chat];
  return typeof entry === "object" && entry !== null ? entry : undefined;
}

/** On a store with no data, every action is. */
export function isExternal(tool: Tool | undefined, { store }: AnySetup): boolean {
  return tool?.kind === "action" && (Boolean(tool.external) || store.data === undefined);
}
