// The events that webhooks and extensions are told of, and which writes they follow from.

import { findApproval } from "../../db/approvals.ts";
import type { Sql } from "../../db/database.ts";
import { entryById } from "../../db/ledger.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { EntryKind, LedgerEntry } from "../../shop/entry.ts";
import type { Module } from "../module.ts";
import type { DeskEvent } from "./reactions.ts";

export const EVENT_TYPES = [
  "order.placed",
  "order.paid",
  "order.changed",
  "order.shipped",
  "order.cancelled",
  "refund.completed",
  "refund.failed",
  "refund.dropped",
  "return.requested",
  "return.received",
  "return.cancelled",
  "claim.accepted",
  "claim.cancelled",
  "approval.requested",
  "approval.approved",
  "approval.rejected",
  "approval.expired",
  "approval.voided",
  "ticket.opened",
  "ticket.resolved",
  "share.reached",
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** It only names its subject, so a job that holds one has nothing that erasing a customer would have to find. */
export type ShopEventRef = { type: EventType; subject: string; at: number };

const WHEN_DONE: Partial<Record<EntryKind, EventType>> = {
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
  claim: "claim.accepted",
};

const WHEN_UNDONE: Partial<Record<EntryKind, EventType>> = {
  return: "return.cancelled",
  exchange: "return.cancelled",
  claim: "claim.cancelled",
};

export const shopEvents: Module = {
  name: "shop-events",
  async on(cause, tx, emit) {
    for (const event of await eventsFrom(cause, tx)) await emit({ type: "shop_event", event });
  },
};

function eventsFrom(cause: DeskEvent, tx: Sql): ShopEventRef[] | Promise<ShopEventRef[]> {
  switch (cause.type) {
    case "ticket_opened":
      return [{ type: "ticket.opened", subject: cause.ticket, at: cause.at }];
    case "entry_booked":
      return cause.isImported ? [] : entryEvents(tx, cause.entry, cause.entry.at);
    case "entry_amended":
      return amendmentEvents(tx, cause.before, cause.after, cause.at);
    case "journal":
      return approvalEvents(tx, cause.event);
    default:
      return [];
  }
}

async function entryEvents(tx: Sql, entry: LedgerEntry, at: number): Promise<ShopEventRef[]> {
  if (entry.state !== "done") return [];
  const undone = entry.kind === "reversal" ? await entryById(tx, entry.settles) : undefined;
  const type = (undone && WHEN_UNDONE[undone.kind]) ?? WHEN_DONE[entry.kind];
  return type ? [{ type, subject: entry.id, at }] : [];
}

async function amendmentEvents(tx: Sql, before: LedgerEntry, after: LedgerEntry, at: number): Promise<ShopEventRef[]> {
  const hasNewState = after.state !== before.state;
  const events = hasNewState ? await entryEvents(tx, after, at) : [];
  if (after.kind !== "refund") return events;

  const hasJustFailed = after.errand?.status === "failed" && before.errand?.status !== "failed";
  // A refund that staff have already paid or dropped is no longer owed, so its failure is no news.
  if (hasJustFailed && after.state === "pending") events.push({ type: "refund.failed", subject: after.id, at });
  if (hasNewState && after.state === "failed") events.push({ type: "refund.dropped", subject: after.id, at });
  return events;
}

async function approvalEvents(tx: Sql, event: JournalEvent): Promise<ShopEventRef[]> {
  const { at } = event;
  if (event.type === "held") return [{ type: "approval.requested", subject: event.approval.id, at }];
  if (event.type === "granted" && event.grant.by === "staff")
    return [{ type: "approval.approved", subject: event.proposal, at }];
  // Most proposals that close never waited for staff.
  if (event.type !== "closed" || !(await findApproval(tx, event.proposal))) return [];
  const { why } = event;
  const type = why === "rejected" || why === "expired" ? (`approval.${why}` as const) : "approval.voided";
  return [{ type, subject: event.proposal, at }];
}
