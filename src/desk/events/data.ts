// The `data` of each kind of event. Receivers rely on these fields, so they are only ever added to.

import { iso } from "../../base/time.ts";
import { findApproval } from "../../db/approvals.ts";
import { entryById } from "../../db/ledger.ts";
import type { DeskStore } from "../../db/store.ts";
import { selectTickets } from "../../db/tickets.ts";
import type { Approval, Json } from "../../runtime/index.ts";
import type { Editable, LedgerEntry } from "../../shop/entry.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import type { Ticket } from "../../shop/records.ts";
import { sha256 } from "../access.ts";
import type { EventType, ShopEventRef } from "./shop-events.ts";

/** Team chat shows the fields that are named here. */
export interface EventData {
  id: string;
  customer_id: string | null;
  order_id?: string | null;
  amount?: string | null;
  currency?: Currency;
  reason?: string | null;
  summary?: string;
  decided_by?: string | null;
  [field: string]: Json | undefined;
}

export interface ShopEvent {
  /** The same on every attempt, and for every receiver. */
  id: string;
  type: EventType;
  timestamp: string;
  data: EventData;
}

/** Undefined if the event's subject has been erased since. */
export async function describeEvent(ref: ShopEventRef, store: DeskStore): Promise<ShopEvent | undefined> {
  const { type, subject, at } = ref;
  const data = await dataOf(ref, store);
  const digest = sha256(`${type} ${subject} ${at}`);
  return data && { id: `evt_${digest.slice(0, 32)}`, type, timestamp: iso(at), data };
}

async function dataOf({ type, subject }: ShopEventRef, { database, data }: DeskStore): Promise<EventData | undefined> {
  // It stands for everyone who reaches that share within the hour, so it names nobody.
  if (type === "share.reached") return { id: subject, customer_id: null };
  if (type.startsWith("ticket.")) {
    const ticket = await selectTickets(database.sql).where("id", "=", subject).executeTakeFirst();
    return ticket && ticketData(ticket);
  }
  if (type.startsWith("approval.")) {
    const found = await findApproval(database.sql, subject);
    const decidedBy = type === "approval.requested" ? null : (found?.decidedBy ?? null);
    return found && approvalData(found.approval, decidedBy, await data.currency());
  }
  const entry = await entryById(database.sql, subject);
  return entry && entryData(entry, entry.currency ?? (await data.currency()));
}

function entryData(entry: LedgerEntry, currency: Currency): EventData {
  const { placed, edit, due, goods = [] } = entry;
  const amount = placed?.total ?? (entry.refunded || entry.charged);
  const set = placed ?? edit?.to;
  return {
    id: entry.id,
    kind: entry.kind,
    order_id: entry.orderId,
    customer_id: entry.customerId,
    amount: amount ? toDecimal(amount, currency) : null,
    due: due === undefined ? null : toDecimal(due, currency),
    currency,
    reason: entry.reason ?? null,
    ground: entry.ground ?? null,
    remedy: entry.remedy ?? null,
    settles: entry.settles ?? null,
    staff_task: entry.opens?.kind ?? null,
    order: set ? orderFields(set, currency) : null,
    goods: goods.map(({ sku, name, quantity, replacement, change }) => ({
      sku,
      name,
      quantity,
      replacement_sku: replacement?.sku ?? null,
      change: change ?? null,
    })),
  };
}

/** Only the fields that were set. */
function orderFields({ status, total, address, lines, paymentMethod }: Partial<Editable>, currency: Currency): Json {
  const fields: Record<string, Json> = {};
  if (status) fields.status = status;
  if (total !== undefined) fields.total = toDecimal(total, currency);
  if (paymentMethod) fields.payment_method = paymentMethod;
  if (address) {
    const { postalCode, ...rest } = address;
    fields.address = { ...rest, postal_code: postalCode };
  }
  if (lines) {
    fields.lines = lines.map(({ sku, name, quantity, unitPrice }) => {
      return { sku, name, quantity, unit_price: toDecimal(unitPrice, currency) };
    });
  }
  return fields;
}

function approvalData(approval: Approval, decidedBy: string | null, shopCurrency: Currency): EventData {
  return {
    id: approval.id,
    conversation_id: approval.conversation,
    customer_id: approval.user,
    tool: approval.tool,
    summary: approval.recap,
    amount: approval.total ?? null,
    currency: approval.currency ?? shopCurrency,
    rule: approval.reason,
    expires_at: iso(approval.expiresAt),
    decided_by: decidedBy,
  };
}

function ticketData({ id, conversationId, customerId, reason }: Ticket): EventData {
  return { id, conversation_id: conversationId, customer_id: customerId, reason };
}
