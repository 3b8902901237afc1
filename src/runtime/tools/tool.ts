import type { Claim } from "../../lang/claims.ts";
import type { Language, Locale } from "../../lang/language.ts";
import type { Fact } from "../check/options.ts";
import type { WithContext } from "../context.ts";
import type { Attachment } from "../journal/events.ts";
import type { Awaitable } from "../timing.ts";
import type { Agent } from "./agent.ts";
import type { Finding, Gate } from "./finding.ts";
import type { JsonSchema, Schema } from "./input.ts";

/** The package does not export this key, so nothing outside it can run a tool except through the door. */
export const HANDLERS = Symbol("handlers");

/** What every handler is told. `context` is the value that the conversation was opened with. */
export type ToolContext<Data = unknown, User extends string | null = string, Context = unknown> = Circumstances<
  Data,
  User
> &
  WithContext<Context>;

interface Circumstances<Data, User> {
  /** Who is signed in. It comes from the conversation, never from an argument. */
  user: User;
  /** The store's handle on your records. From the last check to the end of `commit`, it is bound to one transaction. */
  data: Data;
  conversation: string;
  /** What the user has sent with their messages in this conversation, oldest first. The runtime always sets it. */
  attachments?: readonly Attachment[];
  /** The `channel` of the user's latest message, if it had one. */
  channel?: string;
  /** @internal */
  language: Language;
  /** The user's language, such as `de`. The runtime always sets it, but a context that a test builds need not. */
  languageCode?: string;
  /** `fr` when the user's language is French, and `en` for any other. */
  locale: Locale;
  now: number;
  signal: AbortSignal;
}

export type ReadContext<Data = unknown, User extends string | null = string, Context = unknown> = ToolContext<
  Data,
  User,
  Context
> & {
  /** Records a finding for gates and coordinators. It counts only if the call gets through its after-hooks. */
  found<Value>(finding: Finding<Value>, subject: string, value: Value): void;
};

export type CommitContext<Data = unknown, User extends string | null = string, Context = unknown> = ToolContext<
  Data,
  User,
  Context
> & {
  /** The proposal's id: the same on every attempt, so it serves as an idempotency key. */
  key: string;
};

const REFUSAL = Symbol.for("guichet.refusal");

/** "No, because…": an ordinary result. The user may read `message`, so write it in their language. */
export class Refusal {
  readonly code: string;
  readonly message: string;
  declare private readonly nominal: never;

  /** @internal One that another copy of the package made must refuse too, or a hook would let its call through. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === "object" && value !== null && REFUSAL in value;
  }

  /** @internal */
  get [REFUSAL](): true {
    return true;
  }

  constructor(code: string, message: string) {
    this.code = code;
    this.message = message;
  }
}

export function refuse(code: string, message: string): Refusal {
  return new Refusal(code, message);
}

/** What an action would do. */
export interface Offer<Terms = unknown> {
  /** All that `commit` needs, as JSON data. Consent fits these exact terms: if they change, the user is asked again. */
  terms: Terms;
  /** The terms in the user's language. */
  recap: string;
  /** The money at stake, as a decimal string. */
  total?: string;
  /** Of `total`, as an ISO 4217 code, if it is not your usual one. */
  currency?: string;
  /** In place of the action's own `does`, when that depends on the terms. */
  does?: Exclude<Claim, "handoff">;
  /** Why staff must approve too, as a stable code. */
  approval?: string;
  /** What staff should read with the recap if they are asked, such as the reason that the user gave. */
  note?: string;
  /** What else than the user must not change between the last check and the commit. */
  locks?: string[];
}

/** A record that a call reads or changes, such as `{ kind: "order", id: "0100" }`. */
export type Touched = { kind: string; id: string };

interface Touching<Data, Input, User extends string | null, Context> {
  /** The records that this input is about, so that hooks need not guess them from the arguments. */
  touches?(input: Input, context: ToolContext<Data, User, Context>): Awaitable<readonly Touched[]>;
}

/** What an action did. */
export interface Done<Output = unknown> {
  receipt: string;
  output?: Output;
  /** True when it is booked but a person or another service has yet to settle it: the model may not call it done. */
  pending?: boolean;
}

type Caller<Guests> = Guests extends true ? string | null : string;

export interface ToolSpec<Args, Input, Guests, Context = unknown> {
  name: string;
  description: string;
  input: Schema<Args, Input>;
  /** Lets people who are not signed in use it; `user` may then be null. */
  guests?: Guests;
  /** Offers it only in the conversations whose context this accepts. In the others it does not exist. Throwing means no. */
  when?: (context: Context) => boolean;
  requires?: readonly Gate<NoInfer<Input>, Context>[];
  timeoutMs?: number;
  /** For each user, or each guest's conversation. */
  rateLimit?: { calls: number; perMs: number };
  /** What a result should cost the model at most. A longer one is shortened, visibly. */
  resultTokens?: number;
  /** With `examples` of requests that it answers, helps a search to find it. */
  category?: string;
  examples?: readonly string[];
}

interface ReadTraits<Output> {
  /** An output that does not fit is the tool's failure. */
  output?: Schema<NoInfer<Output>, unknown>;
  /** For how long the same user gets the same answer to the same arguments. */
  cacheMs?: number;
}

interface ReadHandlers<Data, Input, Output, User extends string | null, Context = unknown>
  extends Touching<Data, Input, User, Context> {
  run(input: Input, context: ReadContext<Data, User, Context>): Awaitable<Output | Refusal>;
  /** What this output shows to have happened earlier, so that the model may say so. */
  shows?(output: NoInfer<Output>): Fact[];
}

interface ActionHandlers<Data, Input, Terms, Output, User extends string | null, Context = unknown>
  extends Touching<Data, Input, User, Context> {
  /** Changes nothing. It runs for the recap, and again on fresh data just before the commit. */
  prepare(input: Input, context: ToolContext<Data, User, Context>): Awaitable<Offer<Terms> | Refusal>;
  /** Returns a refusal only when it is certain that nothing has changed outside the store. If in doubt, throw. */
  commit(terms: NoInfer<Terms>, context: CommitContext<Data, User, Context>): Awaitable<Done<Output> | Refusal>;
  /** Sets aside what the terms need while staff decide. */
  hold?(terms: NoInfer<Terms>, context: CommitContext<Data, User, Context> & { until: number }): Awaitable<void>;
  /** Undoes `hold`, whatever staff decide. */
  release?(context: CommitContext<Data, User, Context>): Awaitable<void>;
}

interface ActionTraits {
  /** The kind of "done" claim that its effect makes true. Left out, its effect backs any but a hand-off. */
  does?: Claim;
  /** Commits without asking. Only for what harms nobody. */
  standing?: boolean;
  /**
   * The effect lives outside the store, so it cannot be rolled back: its intent is journalled first and holds its
   * locks, and an error is an unknown outcome. `"idempotent"` says that the other side honours `key`, which allows
   * trying again.
   */
  external?: boolean | "idempotent";
  /** The names or categories of the cached reads that its effect outdates. Left out, all of them. */
  outdates?: readonly string[];
}

type Particulars = Pick<
  ToolSpec<unknown, unknown, boolean>,
  "timeoutMs" | "rateLimit" | "resultTokens" | "category" | "examples"
>;

export interface ToolBase<Args, Context = unknown> extends Readonly<Particulars> {
  readonly name: string;
  readonly description: string;
  readonly schema: Schema<Args, unknown>;
  readonly parameters: JsonSchema;
  readonly guests: boolean;
  readonly when?: (context: Context) => boolean;
  readonly requires: readonly Gate[];
  /** @internal Whether it comes from `toolsFor`, and so expects a store with data. */
  readonly needsData?: boolean;
  /** @internal It only takes the agent's answer, so the gates on that agent's calls do not apply. */
  readonly isAnswer?: boolean;
}

export interface Read<Data = unknown, Args = unknown, Output = unknown, Context = unknown>
  extends ToolBase<Args, Context>,
    Readonly<ReadTraits<unknown>> {
  readonly kind: "read";
  readonly [HANDLERS]: ReadHandlers<Data, unknown, Output, string | null>;
}

export interface Action<Data = unknown, Args = unknown, Terms = unknown, Output = unknown, Context = unknown>
  extends ToolBase<Args, Context>,
    Readonly<ActionTraits> {
  readonly kind: "action";
  readonly [HANDLERS]: ActionHandlers<Data, unknown, Terms, Output, string | null>;
}

/** A sub-agent that a model starts by calling it. */
export interface AgentTool<Data = unknown, Context = unknown> extends ToolBase<unknown, Context> {
  readonly kind: "agent";
  readonly agent: Agent<Data>;
  /** @internal The shape in which it must answer. */
  readonly output?: Schema;
}

/** The runtime's own `run_plan`. */
export interface PlanTool extends ToolBase<unknown> {
  readonly kind: "plan";
}

export type Tool<Data = unknown, Context = unknown> =
  | Read<Data, unknown, unknown, Context>
  | Action<Data, unknown, unknown, unknown, Context>
  | AgentTool<Data, Context>
  | PlanTool;

/** A read or an action with these arguments and this output, whatever context it needs. */
export type Callable<Args, Output> = Read<unknown, Args, Output, never> | Action<unknown, Args, unknown, Output, never>;

/** Defines a tool that changes nothing, and so may run beside others. */
export type DefineRead<Data, Context = unknown> = <Args, Input, Output, Guests extends boolean = false>(
  spec: ToolSpec<Args, Input, Guests, Context> &
    ReadTraits<Output> &
    ReadHandlers<Data, NoInfer<Input>, Output, Caller<Guests>, Context>,
) => Read<Data, Args, Output, Context>;

/** Defines a tool that changes something. A model can only propose it; the runtime commits it, once, after consent. */
export type DefineAction<Data, Context = unknown> = <
  Args,
  Input,
  Terms,
  Output = undefined,
  Guests extends boolean = false,
>(
  spec: ToolSpec<Args, Input, Guests, Context> &
    ActionTraits &
    ActionHandlers<Data, NoInfer<Input>, Terms, Output, Caller<Guests>, Context>,
) => Action<Data, Args, Terms, Output, Context>;

/** What every provider accepts. */
export const TOOL_NAME = /^[\w-]{1,64}$/;
