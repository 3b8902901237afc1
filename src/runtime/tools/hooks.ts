import type { Json } from "../json.ts";
import type { Awaitable } from "../timing.ts";
import type { Refusal, ToolContext, Touched } from "./tool.ts";

export interface HookCall<Data = unknown> extends ToolContext<Data, string | null> {
  agent: string;
  tool: string;
  /** An action passes the hooks twice: when it is proposed, and when it is committed. */
  stage: "read" | "delegate" | "plan" | "propose" | "commit";
  /** The arguments, parsed. */
  input: unknown;
  /** The records that the tool declares this call to be about, worked out afresh each time. */
  touches(): Promise<readonly Touched[]>;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only watches returns nothing
type HookAnswer = Awaitable<Refusal | void>;

/** Sees every call, and may refuse it. A hook that throws or times out refuses. */
export interface Hook<Data = unknown> {
  before?(call: HookCall<Data>): HookAnswer;
  /** A refusal withholds a read's output, drops a proposal, or rolls a commit back unless it is external. */
  after?(call: HookCall<Data>, output: Json): HookAnswer;
}
