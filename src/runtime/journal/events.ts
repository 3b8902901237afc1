// The journal's format. Everything else about a conversation is derived from these events.

import type { Claim } from "../../lang/claims.ts";
import type { Locale } from "../../lang/language.ts";
import type { Fact } from "../check/options.ts";
import type { Json } from "../json.ts";
import type { Reply } from "../model/reply.ts";
import type { PlanStep } from "../plans/plan.ts";

/** The thread of the agent that talks to the user. Each sub-agent gets another. */
export const MAIN = "main";

export type StepRef = { plan: string; id: string };

export type Proposal = {
  id: string;
  agent: string;
  tool: string;
  /** As the caller gave them, so that the door can parse them again at the commit. */
  args: Json;
  terms: Json;
  recap: string;
  total?: string;
  currency?: string;
  does?: Claim;
  step?: StepRef;
  locks: string[];
  expiresAt: number;
};

/** Who allowed a commit. Staff never stand in for the others: their grant comes on top of one. */
export type Grant =
  { by: "user" } | { by: "standing" } | { by: "operator"; id: string; scope: Json } | { by: "staff"; name: string };

export type Effect<Output = Json> = {
  /** The proposal's id. */
  id: string;
  tool: string;
  receipt: string;
  output: Output;
  total?: string;
  pending: boolean;
};

export type Closure =
  "declined" | "replaced" | "expired" | "changed" | "refused" | "failed" | "rejected" | "handed_off";

/** How a call ended. Only a broken call or a broken tool is an `error`. */
export type Outcome<Output = Json> =
  | { status: "ok"; output: Output }
  | { status: "refused" | "error"; code: string; message: string }
  | { status: "awaiting_confirmation" | "awaiting_approval" | "unknown"; proposal: string }
  | { status: "done"; effect: Effect<Output> }
  | { status: "queued" | "not_started" };

export type Found = { finding: string; subject: string; value: Json };
export type GateCheck = { finding: string; subject: string | null; open: boolean };

/** A file that goes with a message. The journal only names it, and you keep its bytes. */
export type Attachment = {
  id: string;
  /** Such as `image/jpeg`. */
  mediaType: string;
  name?: string;
};

/** Words for the user. `guide` is code that stands in for a model. */
export type Said = {
  by: "model" | "code" | "guide" | "staff";
  kind: "text" | "recap" | "receipt";
  text: string;
  /** The member of staff. */
  name?: string;
  proposal?: string;
  /** The key of what `notify` said. */
  notice?: string;
  /** Whatever a front end should show with the text, such as buttons. */
  extra?: Json;
  attachments?: Attachment[];
};

export type Called = {
  thread: string;
  agent: string;
  call: string;
  tool: string;
  args: Json;
  outcome: Outcome;
  ms: number;
  gates?: GateCheck[];
  found?: Found[];
  facts?: Fact[];
  /** What the action would have done, had it been allowed. */
  does?: Claim;
  /** The queued call that this one takes up. */
  resumes?: string;
  step?: StepRef;
  cached?: boolean;
};

export type NewEvent =
  | {
      type: "opened";
      agent: string | null;
      user: string | null;
      locale: Locale;
      language?: string;
      isLanguageAssumed?: true;
      context?: Json;
      /** These two are a coordinator's. */
      request?: Json;
      requestedBy?: string;
    }
  | { type: "signed_in"; user: string }
  /** It has a `language` only if its text shows one. Format 1 has only `locale`, here and in `opened`. */
  | {
      type: "message";
      key: string;
      text: string;
      /** That of the text as it was sent, if a hook changed it. */
      sentLength?: number;
      locale: Locale;
      language?: string;
      attachments?: Attachment[];
      channel?: string;
    }
  | { type: "delegated"; thread: string; parent: string; agent: string; task: Json; gates: GateCheck[] }
  | ({ type: "replied"; thread: string; agent: string; model: string; stretch: string; ms: number } & Reply)
  | { type: "model_failed"; thread: string; model: string; reason: string }
  /** Code tells the model what was wrong with its reply. */
  | { type: "corrected"; thread: string; flaw: string; text: string }
  /** Code tells the main agent something that the user need not read. A briefing holds until the next one. */
  | { type: "noted"; text: string; isBriefing?: true }
  | { type: "planned"; plan: string; agent: string; steps: PlanStep[] }
  | { type: "plan_ended"; plan: string }
  /** From now on the model's history starts at this position. */
  | { type: "trimmed"; thread: string; from: number }
  | ({ type: "called" } & Called)
  | { type: "proposed"; proposal: Proposal; asks: "user" | "nobody" }
  /** A store does not take it while an intent holds one of `locks`. */
  | { type: "granted"; proposal: string; grant: Grant; locks?: string[] }
  | { type: "held"; proposal: string; approval: Approval }
  /** An external effect is about to be tried. These two have no `intent` in journals of format 1. */
  | { type: "started"; proposal: string; intent?: Intent }
  | { type: "unknown"; proposal: string; intent?: Intent }
  | { type: "committed"; proposal: string; effect: Effect; staff?: string }
  | { type: "closed"; proposal: string; why: Closure; staff?: string; reason?: string }
  /** `key` is the one with which staff sent it. `unchecked` is what the reply check could not do for it. */
  | ({ type: "said"; key?: string; unchecked?: string; facts?: Fact[] } & Said)
  /** With `isOutage`, the user's next message tries the model again, unless staff have answered. */
  | { type: "handed_off"; staff?: string; isOutage?: true }
  | { type: "handed_back"; staff: string }
  /** The user has gone back to the agent while they wait for staff, whose first word takes the conversation again. */
  | { type: "resumed" }
  | { type: "turn_ended"; key?: string; result?: Json };

export type JournalEvent = NewEvent & { at: number };
export type EventOf<Type extends NewEvent["type"]> = Extract<JournalEvent, { type: Type }>;
export type Events = readonly JournalEvent[];

/** A confirmed proposal that waits for staff. */
export type Approval = {
  id: string;
  conversation: string;
  user: string | null;
  /** That of its conversation. */
  context?: unknown;
  /** Who asked for it, if a coordinator did the work for them. */
  requestedBy?: string;
  tool: string;
  recap: string;
  total?: string;
  /** Of `total`, if the action named one. */
  currency?: string;
  reason: string;
  /** What the action had to say to staff. */
  note?: string;
  askedAt: number;
  expiresAt: number;
};

/** An external action that has begun, and is not yet known to be done or not done. */
export type Intent = {
  /** The proposal's id, which is also the key that `commit` got. */
  id: string;
  conversation: string;
  user: string | null;
  /** That of its conversation. */
  context?: unknown;
  tool: string;
  recap: string;
  total?: string;
  /** A store keeps `running` or `unknown`. The runtime lists one that is still running when overdue as `interrupted`. */
  status: "running" | "interrupted" | "unknown";
  /** No action that needs one of these commits until it is settled. */
  locks: string[];
  startedAt: number;
  overdueAt: number;
};
