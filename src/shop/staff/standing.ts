// What has become of a run that staff started. Its own result stops at "awaiting approval", so this reads its journal.
import type { JournalEvent } from "../../runtime/index.ts";
import type { LedgerEntry } from "../entry.ts";

export const RUN_STATUSES = [
  /** It is in the ledger. What is left for a person to do is among the tasks. */
  "booked",
  /** Booked, and not yet carried out by the payment service or the shop's platform. */
  "pending",
  "awaiting_approval",
  /** By the shop's rules, because its terms had changed, or because the model failed. */
  "refused",
  /** How an approval ended without it. */
  "rejected",
  "expired",
  "void",
  /** It was booked, and staff later gave it up or undid it. */
  "dropped",
  /** The run is under way, or was interrupted before it booked anything. */
  "unfinished",
] as const;

export interface RunStanding {
  status: (typeof RUN_STATUSES)[number];
  /** A decimal string. Null if no amount was ever booked or held. */
  amount: string | null;
  /** Of the amount, if it is not the shop's. */
  currency?: string;
  /** The code of a refusal. */
  reason: string | null;
}

/** `ledger` holds at least the entries of the run's order. */
export function standingOfRun(events: readonly JournalEvent[], ledger: readonly LedgerEntry[]): RunStanding {
  const { currency, does } = events.findLast((event) => event.type === "proposed")?.proposal ?? {};

  const effect = events.find((event) => event.type === "committed")?.effect;
  if (effect) {
    const status = statusInLedger(ledger, effect.id, does === "refund");
    return { status, amount: effect.total ?? null, currency, reason: null };
  }

  const approval = events.find((event) => event.type === "held")?.approval;
  if (approval) {
    const why = events.filter((event) => event.type === "closed").find((it) => it.proposal === approval.id)?.why;
    const ending = why === "rejected" || why === "expired" ? why : "void";
    return { status: why ? ending : "awaiting_approval", amount: approval.total ?? null, currency, reason: null };
  }

  const ended = events.find((event) => event.type === "turn_ended");
  const reason: unknown = Reflect.get(Object(ended?.result), "reason");
  return { status: ended ? "refused" : "unfinished", amount: null, reason: typeof reason === "string" ? reason : null };
}

/** The entries of one commit have its id, followed by a number from the second on. */
export function isBookedBy({ id }: LedgerEntry, effect: string): boolean {
  return id === effect || id.startsWith(`${effect}:`);
}

function statusInLedger(ledger: readonly LedgerEntry[], effect: string, isRefund: boolean): RunStanding["status"] {
  // A cancellation first reverses unpaid changes, and a claim comes before its refund.
  const isMain = ({ kind }: LedgerEntry) => (isRefund ? kind === "refund" : kind !== "reversal");
  const main = ledger.find((entry) => isBookedBy(entry, effect) && isMain(entry));
  if (!main) return "booked";
  const isReversed = ledger.some(({ kind, settles }) => kind === "reversal" && settles === main.id);
  if (main.state === "failed" || isReversed) return "dropped";
  return main.state === "pending" ? "pending" : "booked";
}
