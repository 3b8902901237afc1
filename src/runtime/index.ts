export type { EmbeddingModel } from "../base/embeddings.ts";
export type { Claim } from "../lang/claims.ts";
export type { LanguageDefinition } from "../lang/definition.ts";
export type { Locale } from "../lang/language.ts";
export type { Decision } from "./approvals.ts";
export type { CustomClaim, Fact, ReplyCheckOptions } from "./check/options.ts";
export type { Conversation, SendOptions } from "./conversation/conversation.ts";
export type { CodeTurn, Guide } from "./conversation/respond.ts";
export type { Message, Transcript, Turn } from "./conversation/turn.ts";
/** @internal */
export { transcriptOf } from "./conversation/turn.ts";
export type { Run } from "./coordinator.ts";
export { toolSearch } from "./discovery/search.ts";
export { GuichetError } from "./errors.ts";
export type { Approval, Attachment, Effect, Intent, JournalEvent, Outcome } from "./journal/events.ts";
export { memoryStore } from "./journal/memory-store.ts";
/** @internal */
export { awaitsFirstReply, lastOf } from "./journal/queries.ts";
/** @internal */
export { folded } from "./journal/readings.ts";
export type { Store, Transaction } from "./journal/store.ts";
export type { Json } from "./json.ts";
export type { Limits } from "./limits.ts";
export type { Model } from "./model/reply.ts";
export { definePlan } from "./plans/define.ts";
export type { Plan } from "./plans/plan.ts";
export type { PlanReport } from "./plans/progress.ts";
export { createRuntime, type Runtime, type RuntimeOptions } from "./runtime.ts";
export type { Progress } from "./scope.ts";
export { type Agent, agentTool, defineAgent } from "./tools/agent.ts";
export { defineAction, defineRead, toolsFor } from "./tools/define.ts";
export type { Work } from "./tools/delegate.ts";
export { defineFinding, type Finding, type Gate } from "./tools/finding.ts";
export { toolDefinition } from "./tools/formats.ts";
export type { Hook, HookCall } from "./tools/hooks.ts";
/** @internal */
export { inContext } from "./tools/in-context.ts";
export {
  type Action,
  type CommitContext,
  type DefineAction,
  type DefineRead,
  type Done,
  type Offer,
  type Read,
  type ReadContext,
  type Refusal,
  refuse,
  type Tool,
  type ToolContext,
} from "./tools/tool.ts";
/** @internal */
export type { Offered, Trial } from "./trial.ts";
