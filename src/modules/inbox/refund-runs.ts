import type { Sql } from "../../db/database.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { RefundResult } from "../../shop/coordinator.ts";

export const REFUND_STATUSES = [
  "refunded",
  /** Booked, and not yet paid by the payment service. */
  "pending",
  "awaiting_approval",
  /** By the shop's rules, or because the model failed. */
  "refused",
  /** How an approval ended without the refund. */
  "rejected",
  "expired",
  "void",
  /** The payout failed, and staff gave it up. */
  "dropped",
  /** The run is under way, or was interrupted before it booked anything. */
  "unfinished",
] as const;

/** What has become of a refund that staff started. */
export interface RefundRun {
  status: (typeof REFUND_STATUSES)[number];
  order_id: string;
  /** A decimal string. Null if no amount was ever booked or held. */
  amount: string | null;
  /** Of the amount, if it is not the shop's. */
  currency?: string;
  /** The code of a refusal. */
  reason: string | null;
}

/** Fetches what has become of the refund runs of a page, and returns how to look each up. */
export async function refundRunsOf(db: Sql, ids: string[]): Promise<(id: string) => RefundRun | null> {
  if (ids.length === 0) return () => null;
  const rows = await db
    .selectFrom("events")
    .select(["conversation_id", "body"])
    .where("conversation_id", "in", ids)
    .where("type", "in", ["opened", "proposed", "held", "closed", "committed", "turn_ended"])
    .orderBy("position")
    .execute();
  const journals = new Map(ids.map((id): [string, JournalEvent[]] => [id, []]));
  for (const row of rows) journals.get(row.conversation_id)?.push(JSON.parse(row.body));

  const effects = [...journals.values()].flat().flatMap((event) => (event.type === "committed" ? event.effect.id : []));
  const entries =
    effects.length === 0
      ? []
      : await db.selectFrom("ledger").select(["id", "state"]).where("id", "in", effects).execute();
  const ledgerStates = new Map(entries.map(({ id, state }) => [id, state]));
  return (id) => {
    const events = journals.get(id);
    return events ? refundRunIn(events, ledgerStates) : null;
  };
}

/** A run's own result stops at "awaiting approval" or "pending". The later events and the ledger tell the rest. */
function refundRunIn(events: readonly JournalEvent[], ledgerStates: Map<string, string>): RefundRun {
  const request = events.find((event) => event.type === "opened")?.request;
  const order_id = String(Reflect.get(Object(request), "order") ?? "");
  const { currency } = events.find((event) => event.type === "proposed")?.proposal ?? {};

  const effect = events.find((event) => event.type === "committed")?.effect;
  if (effect) {
    const state = ledgerStates.get(effect.id);
    const status = state === "pending" ? "pending" : state === "failed" ? "dropped" : "refunded";
    return { status, order_id, amount: effect.total ?? null, currency, reason: null };
  }

  const approval = events.find((event) => event.type === "held")?.approval;
  if (approval) {
    const why = events.filter((event) => event.type === "closed").find((it) => it.proposal === approval.id)?.why;
    const ending = why === "rejected" || why === "expired" ? why : "void";
    return {
      status: why ? ending : "awaiting_approval",
      order_id,
      amount: approval.total ?? null,
      currency,
      reason: null,
    };
  }

  const result = events.find((event) => event.type === "turn_ended")?.result as RefundResult | undefined;
  return { status: result ? "refused" : "unfinished", order_id, amount: null, reason: result?.reason ?? null };
}
