// What an outside loop is told of a call. For an action, it is read from the journal.
import type { JournalEvent, Json } from "../../runtime/index.ts";

/** `message` is written by code, in the user's language. `repeated` marks the result of an earlier, identical call. */
export type ToolResult =
  { status: "ok"; output: Json } | { status: "refused" | "error"; code: string; message: string } | Accepted;

type Accepted = { message: string; repeated?: true } & (
  | { status: "done"; output: Json; pending: boolean }
  | { status: "awaiting_approval" | "unknown" }
);

/** Where a call's proposal is, and which call it was. */
export interface ProposalRef {
  conversation: string;
  proposal: string;
  fingerprint: string;
}

/** The person must see `recap`, and their answer goes back with `ref`. */
export interface Question {
  status: "question";
  recap: string;
  ref: ProposalRef;
}

export type CallState = ToolResult | Question;

export function refused(code: string, message: string): ToolResult {
  return { status: "refused", code, message };
}

/** A proposal's state, and when it got there. Undefined if it was closed with nothing done. */
export function progressOf(
  events: readonly JournalEvent[],
  ref: ProposalRef,
): { state: Accepted | Question; since: number } | undefined {
  const own = events.filter((event) => "proposal" in event && event.proposal === ref.proposal);
  const said = own.findLast((event) => event.type === "said");
  const last = own.findLast((event) => event.type !== "said") ?? said;
  if (!said || !last || last.type === "closed") return undefined;

  const [message, since] = [said.text, last.at];
  switch (last.type) {
    case "said":
      return { since, state: { status: "question", recap: message, ref } };
    case "committed":
      return { since, state: { status: "done", message, output: last.effect.output, pending: last.effect.pending } };
    default:
      return { since, state: { status: last.type === "held" ? "awaiting_approval" : "unknown", message } };
  }
}
