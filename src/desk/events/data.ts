// The `data` of each kind of event. Receivers rely on these fields, so they are only ever added to.
import type { Approval, Json } from "../../runtime/index.ts";
import type { Editable, LedgerEntry } from "../../shop/ledger.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import type { Ticket } from "../../shop/records.ts";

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

export function entryData(entry: LedgerEntry, currency: Currency): EventData {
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
    settles: entry.settles ?? null,
    staff_task: entry.opens?.kind ?? null,
    order: set ? orderFields(set, currency) : null,
    goods: goods.map(({ sku, name, quantity, replacement }) => ({
      sku,
      name,
      quantity,
      replacement_sku: replacement?.sku ?? null,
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

export function approvalData(approval: Approval, decidedBy: string | null): EventData {
  return {
    id: approval.id,
    conversation_id: approval.conversation,
    customer_id: approval.user,
    tool: approval.tool,
    summary: approval.recap,
    amount: approval.total ?? null,
    rule: approval.reason,
    expires_at: new Date(approval.expiresAt).toISOString(),
    decided_by: decidedBy,
  };
}

export function ticketData({ id, conversationId, customerId, reason }: Ticket): EventData {
  return { id, conversation_id: conversationId, customer_id: customerId, reason };
}
