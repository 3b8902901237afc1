// Each `announce` runs in the transaction of what happened, so nothing is stored without the jobs that tell of it.

import type { Database, Sql } from "../../db/database.ts";
import { entryById } from "../../db/ledger.ts";
import { enqueue } from "../../db/queue/index.ts";
import { selectTickets } from "../../db/tickets.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { LedgerEntry } from "../../shop/ledger.ts";
import type { EventType } from "./endpoints.ts";
import type { Delivery, Happening, WEBHOOK_JOB, WebhookStore } from "./index.ts";

const KIND: typeof WEBHOOK_JOB = "webhook";

const WHEN_DONE: Partial<Record<LedgerEntry["kind"], EventType>> = {
  order: "order.placed",
  payment: "order.paid",
  address_change: "order.changed",
  item_change: "order.changed",
  payment_change: "order.changed",
  reversal: "order.changed",
  shipment: "order.shipped",
  cancellation: "order.cancelled",
  refund: "refund.completed",
  return: "return.requested",
  exchange: "return.requested",
  goods_received: "return.received",
};

export async function announce(tx: Sql, happening: Happening): Promise<void> {
  const { type, subject, at } = happening;
  const endpoints = await tx.selectFrom("subscriptions").select("endpoint").where("event", "=", type).execute();
  for (const { endpoint } of endpoints) {
    const payload: Delivery = { endpoint, ...happening };
    const id = `${KIND} ${endpoint} ${type} ${subject} ${at}`;
    await enqueue(tx, { id, kind: KIND, conversation: null, payload, dueAt: at });
  }
}

/** For an entry that is booked here. One that a file brings is no news. */
export async function announceEntry(tx: Sql, { id, kind, state, settles, at }: LedgerEntry): Promise<void> {
  const undone = kind === "reversal" && settles ? await entryById(tx, settles) : undefined;
  const type = undone && WHEN_DONE[undone.kind] === "return.requested" ? "return.cancelled" : WHEN_DONE[kind];
  if (type && state === "done") await announce(tx, { type, subject: id, at });
}

/** For an entry that waited on a connector, once that connector or staff have spoken. */
export async function announceChange(tx: Sql, before: LedgerEntry, after: LedgerEntry, at: number): Promise<void> {
  if (after.state !== before.state) await announceEntry(tx, { ...after, at });
  if (after.kind !== "refund") return;
  // One that staff have already paid or dropped is no longer owed.
  if (after.state === "pending" && after.errand?.status === "failed" && before.errand?.status !== "failed")
    await announce(tx, { type: "refund.failed", subject: after.id, at });
  if (after.state === "failed" && before.state !== "failed")
    await announce(tx, { type: "refund.dropped", subject: after.id, at });
}

export async function announceApproval(tx: Sql, event: JournalEvent): Promise<void> {
  const { at } = event;
  if (event.type === "held") await announce(tx, { type: "approval.requested", subject: event.approval.id, at });
  if (event.type === "granted" && event.grant.by === "staff")
    await announce(tx, { type: "approval.approved", subject: event.proposal, at });
  // Most proposals that close never waited for staff.
  if (event.type === "closed" && (await findApproval(tx, event.proposal))) {
    const { why } = event;
    const type = why === "rejected" || why === "expired" ? (`approval.${why}` as const) : "approval.voided";
    await announce(tx, { type, subject: event.proposal, at });
  }
}

export function sqlWebhooks(database: Database): WebhookStore {
  const db = database.sql;
  return {
    subscribe: (subscriptions) =>
      database.write(["subscriptions"], async (tx) => {
        await tx.deleteFrom("subscriptions").execute();
        if (subscriptions.length > 0) await tx.insertInto("subscriptions").values(subscriptions).execute();
      }),
    entry: (id) => entryById(db, id),
    ticket: (id) => selectTickets(db).where("id", "=", id).executeTakeFirst(),
    approval: (id) => findApproval(db, id),
  };
}

async function findApproval(db: Sql, id: string): ReturnType<WebhookStore["approval"]> {
  const row = await db.selectFrom("approvals").select(["body", "decided_by"]).where("id", "=", id).executeTakeFirst();
  return row && { ...JSON.parse(row.body), decidedBy: row.decided_by };
}
