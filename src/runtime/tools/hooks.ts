import type { Json } from "../json.ts";
import type { Awaitable } from "../timing.ts";
import type { Refusal, ToolContext, Touched } from "./tool.ts";

type AgentContext<Data, Context> = ToolContext<Data, string | null, Context> & { agent: string };

export type HookCall<Data = unknown, Context = unknown> = AgentContext<Data, Context> & {
  tool: string;
  /** An action passes the hooks twice: when it is proposed, and when it is committed. */
  stage: "read" | "delegate" | "plan" | "propose" | "commit";
  /** The arguments, parsed. */
  input: unknown;
  /** The records that the tool declares this call to be about, worked out afresh each time. */
  touches(): Promise<readonly Touched[]>;
};

// biome-ignore lint/suspicious/noConfusingVoidType: a hook that only watches returns nothing
type HookAnswer<Replacement = never> = Awaitable<Replacement | Refusal | void>;

/** Sees every call and every text, and may refuse it. A hook that throws or times out refuses. */
export interface Hook<Data = unknown, Context = unknown> {
  before?(call: HookCall<Data, Context>): HookAnswer;
  /** A refusal withholds a read's output, drops a proposal, or rolls a commit back unless it is external. */
  after?(call: HookCall<Data, Context>, output: Json): HookAnswer;
  /** Gets the user's text before it is stored, and may return another. Refused text is not stored, and no model is called. */
  message?(text: string, context: AgentContext<Data, Context>): HookAnswer<string>;
  /** Gets the model's answer after the reply check, and may return another. With this hook, answers are not streamed. */
  reply?(text: string, context: AgentContext<Data, Context>): HookAnswer<string>;
}
