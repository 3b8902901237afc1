// How often each thing happened, by the hour.
import { sql } from "kysely";
import { compiledWrite } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import { dayOf, hourOf } from "../../db/hours.ts";
import type { Tables } from "../../db/schema/index.ts";
import { openTicketOf } from "../../db/tickets.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { topicOf } from "./topics.ts";

export const RULE_KINDS = ["refusal", "gate", "approval", "reply_check"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];
export type Metric = "outcome" | "handoff" | RuleKind;

const ROWS_PER_INSERT = 1000;

const insertTally = compiledWrite((db, row: Tables["fresh_tallies"]) => db.insertInto("fresh_tallies").values(row));

async function tally(tx: Sql, at: number, metric: Metric, label: string, amount = 1): Promise<void> {
  await insertTally(tx, { hour: hourOf(at), metric, label, amount });
}

export const countEvent: Reaction = async (cause, tx) => {
  if (cause.type === "outcome_changed") {
    // A conversation counts once, on the day that it was opened, so its count moves from one outcome to the next.
    if (cause.from) await tally(tx, cause.openedAt, "outcome", cause.from, -1);
    await tally(tx, cause.openedAt, "outcome", cause.to);
  }
  if (cause.type !== "journal") return;
  const { event, conversation } = cause;
  if (event.type !== "handed_off") return countRules(tx, event);
  const topic = event.staff ? "takeover" : topicOf((await openTicketOf(tx, conversation))?.reason ?? "");
  await tally(tx, event.at, "handoff", topic);
};

async function countRules(tx: Sql, event: JournalEvent): Promise<void> {
  const { at } = event;
  const shut = "gates" in event ? (event.gates ?? []).filter(({ open }) => !open) : [];
  for (const { finding } of shut) await tally(tx, at, "gate", finding);
  if (event.type === "called" && event.outcome.status === "refused" && shut.length === 0) {
    await tally(tx, at, "refusal", codeOr(event.outcome.code, event.tool));
  }
  if (event.type === "closed" && event.why === "changed") await tally(tx, at, "refusal", "terms_changed");
  if (event.type === "held") await tally(tx, at, "approval", codeOr(event.approval.reason, event.approval.tool));
  if (event.type === "corrected") await tally(tx, at, "reply_check", event.flaw);
}

/** An extension's reason may be a sentence that names someone, and tallies outlive an erasure. So it counts under its tool. */
function codeOr(reason: string, tool: string): string {
  return /^\w{1,64}$/.test(reason) ? reason : tool;
}

/** In this and in `refundedByDay`, the day that starts at `from` is day 0. */
export function talliesByDay(db: Sql, from: number, until: number) {
  const [first, end] = [hourOf(from), hourOf(until)];
  const within = (table: "tallies" | "fresh_tallies") =>
    db.selectFrom(table).selectAll().where("hour", ">=", first).where("hour", "<", end);
  return db
    .selectFrom(within("tallies").unionAll(within("fresh_tallies")).as("all_tallies"))
    .select([dayOf("hour", first).as("day"), "metric", "label", sql<number>`sum(amount)`.as("amount")])
    .groupBy(["day", "metric", "label"])
    .execute();
}

/** In minor units of each currency. Null is the shop's. */
export function refundedByDay(db: Sql, from: number, until: number) {
  return db
    .selectFrom("ledger")
    .select([dayOf("at", from).as("day"), "currency", sql<number>`sum(refunded)`.as("amount")])
    .where("at", ">=", from)
    .where("at", "<", until)
    .where("state", "=", "done")
    .where("refunded", ">", 0)
    .groupBy(["day", "currency"])
    .execute();
}

/** Folds fresh tallies into hourly ones. */
export async function compactTallies(tx: Sql): Promise<void> {
  const sums = new Map<string, Tables["tallies"]>();
  for (const row of await tx.deleteFrom("fresh_tallies").returningAll().execute()) {
    const key = `${row.hour} ${row.metric} ${row.label}`;
    sums.set(key, { ...row, amount: row.amount + (sums.get(key)?.amount ?? 0) });
  }
  for (const rows = [...sums.values()]; rows.length > 0; ) {
    await tx
      .insertInto("tallies")
      .values(rows.splice(0, ROWS_PER_INSERT))
      .onConflict((conflict) =>
        conflict.columns(["hour", "metric", "label"]).doUpdateSet({ amount: sql`tallies.amount + excluded.amount` }),
      )
      .execute();
  }
}
