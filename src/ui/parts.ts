// What a page may see of each event. Nothing from the journal reaches it but through these functions.
import type { JournalEvent, Outcome } from "../runtime/index.ts";
import type { CallPart, EventOf, Recap, RecapState, TextPart } from "./message.ts";

/** The thread of the agent that talks to the user. */
const MAIN = "main";

export interface View {
  /** The tools whose input and output the page gets. */
  shown: ReadonlySet<string>;
  /** Whether the time is up for a proposal that has no answer. No event records that. */
  hasExpired?(proposal: string): boolean;
}

/** An event that changes where a proposal stands. */
export type Fate = EventOf<"held" | "started" | "unknown" | "committed" | "closed">;

export function isFate(event: JournalEvent): event is Fate {
  return ["held", "started", "unknown", "committed", "closed"].includes(event.type);
}

export function textPart(event: EventOf<"said" | "message">): TextPart {
  const { text, attachments } = event;
  if (event.type === "message")
    return {
      type: "text",
      text,
      providerMetadata: attachments && { guichet: { by: "user", kind: "text", attachments } },
    };
  const { by, kind, name, extra } = event;
  return { type: "text", text, state: "done", providerMetadata: { guichet: { by, kind, name, extra, attachments } } };
}

/** Undefined for a sub-agent's call, and for one that never came to a tool's gates, whose name the model may have made up. */
export function callPart(event: EventOf<"called">, { shown }: View): CallPart | undefined {
  const { thread, gates, tool, call, args, outcome } = event;
  if (thread !== MAIN || gates === undefined) return undefined;
  const isShown = shown.has(tool);
  const part = { type: "dynamic-tool", toolName: tool, toolCallId: call, input: isShown ? args : null } as const;
  if (outcome.status === "error") return { ...part, state: "output-error", errorText: "failed" };
  if (outcome.status === "refused")
    return { ...part, state: "output-error", errorText: isShown ? outcome.message : "refused" };
  return { ...part, state: "output-available", output: isShown ? outputOf(outcome) : null };
}

function outputOf(outcome: Outcome) {
  if (outcome.status === "done") return outcome.effect.output;
  return outcome.status === "ok" ? outcome.output : null;
}

export function recapOf({ proposal }: EventOf<"proposed">, text: string): Recap {
  const { id, tool, recap: summary, total, currency, expiresAt } = proposal;
  return { id, tool, text, summary, total, currency, expiresAt };
}

/** A recap can be in several messages, and the client looks for an approval by its id, so each needs one of its own. */
export function approvalId(message: number, proposal: string): string {
  return `${message}:${proposal}`;
}

export function proposalIn(approval: string): string {
  return approval.slice(approval.indexOf(":") + 1);
}

/** `id` is the approval's, and `fate` the last thing that happened to its proposal. */
export function recapState(id: string, fate: Fate | undefined, { shown, hasExpired }: View): RecapState {
  if (!fate && hasExpired?.(proposalIn(id))) return { state: "output-error", errorText: "expired" };
  if (!fate) return { state: "approval-requested", approval: { id } };
  switch (fate.type) {
    case "closed":
      return fate.why === "declined"
        ? { state: "output-denied", approval: { id, approved: false } }
        : { state: "output-error", errorText: fate.why };
    case "committed": {
      const { tool, receipt, output } = fate.effect;
      return {
        state: "output-available",
        output: { status: "done", receipt, output: shown.has(tool) ? output : null },
      };
    }
    default:
      return { state: "output-available", output: { status: UNSETTLED[fate.type] } };
  }
}

const UNSETTLED = { held: "awaiting_approval", started: "running", unknown: "unknown" } as const;
