// A ledger entry in the shop file, both ways. A new kind of entry, or a new field, is added here.

import { z } from "zod";
import { iso } from "../../base/time.ts";
import {
  type Assignment,
  CONNECTOR_STATUSES,
  type Editable,
  ENTRY_KINDS,
  type EntryKind,
  type Goods,
  GROUNDS,
  type LedgerEntry,
  newEntry,
  REQUIRED_DETAILS,
} from "../../shop/entry.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import { ORDER_STATUSES, REMEDIES, TASK_KINDS } from "../../shop/records.ts";
import { applyPatch, newOrder } from "../staging/merge.ts";
import { completeOrder } from "../staging/parts.ts";
import { addressSchema, lineSchema, orderSchema } from "./read.ts";
import { amount, because, count, currencyCode, id, integer, oneOf, signedAmount, time } from "./values.ts";
import { writeAddress, writeLine, writeOrder } from "./write.ts";

/** A gift card is in the shop's currency, whatever that of the entry. */
export function writeEntry(entry: LedgerEntry, shopCurrency: Currency) {
  const { currency = shopCurrency } = entry;
  const { edit, opens, closes, errand } = entry;
  return {
    id: entry.id,
    kind: entry.kind,
    state: entry.state,
    at: iso(entry.at),
    order_id: entry.orderId,
    customer_id: entry.customerId,
    currency: entry.currency,
    charged: toDecimal(entry.charged, currency),
    refunded: toDecimal(entry.refunded, currency),
    stock: entry.stock,
    balances: entry.balances.map(({ method, change }) => ({ method, change: toDecimal(change, shopCurrency) })),
    placed: entry.placed && writeOrder(entry.placed, currency),
    reason: entry.reason,
    method: entry.method,
    edit: edit && { from: writeEdited(edit.from, currency), to: writeEdited(edit.to, currency) },
    goods: entry.goods?.map((goods) => writeGoods(goods, currency)),
    due: writeIfGiven(entry.due, currency),
    settles: entry.settles,
    paid_before: writeIfGiven(entry.paidBefore, currency),
    opens: opens && { task: opens.kind, conversation_id: opens.conversationId },
    closes: closes && { task: closes.task, staff: closes.staff, choice: closes.choice },
    errand: errand && writeAssignment(errand),
    about: entry.about,
    payment_ref: entry.paymentRef,
    ground: entry.ground,
    remedy: entry.remedy,
    photos: entry.photos,
    fee: writeIfGiven(entry.fee, currency),
    shipping: writeIfGiven(entry.shipping, currency),
  };
}

function writeGoods({ sku, name, quantity, replacement, change, value }: Goods, currency: Currency) {
  return { sku, name, quantity, replacement, change, value: writeIfGiven(value, currency) };
}

function writeAssignment({ connector, task, conversationId, request, status, sent, ref, link, doneAt }: Assignment) {
  const mark = sent && { at: iso(sent.at), request: sent.request };
  const done_at = doneAt === undefined ? undefined : iso(doneAt);
  return { connector, task, conversation_id: conversationId, request, status, sent: mark, ref, link, done_at };
}

function writeEdited({ status, address, lines, total, paymentMethod }: Partial<Editable>, currency: Currency) {
  return {
    status,
    address: address && writeAddress(address),
    lines: lines?.map((line) => writeLine(line, currency)),
    total: writeIfGiven(total, currency),
    payment_method: paymentMethod,
  };
}

function writeIfGiven(value: number | undefined, currency: Currency): string | undefined {
  return value === undefined ? undefined : toDecimal(value, currency);
}

function editedSchema(currency: Currency) {
  return z
    .object({
      status: oneOf(ORDER_STATUSES).optional(),
      address: addressSchema.nullish(),
      lines: z.array(lineSchema(currency)).optional(),
      total: amount(currency).optional(),
      payment_method: id.nullish(),
    })
    .transform(({ payment_method, ...rest }): Partial<Editable> => ({ ...rest, paymentMethod: payment_method }));
}

const goods = z.object({
  sku: id.nullable(),
  name: z.string(),
  quantity: count,
  replacement: z.object({ sku: id, name: z.string() }).optional(),
  change: oneOf(["added", "removed"]).optional(),
});

const opens = z
  .object({ task: oneOf(TASK_KINDS), conversation_id: id.nullable() })
  .transform(({ task, conversation_id }) => ({ kind: task, conversationId: conversation_id }));

const assignment = z
  .object({
    connector: id,
    task: oneOf(TASK_KINDS),
    conversation_id: id.nullable(),
    request: z.json(),
    status: oneOf(CONNECTOR_STATUSES),
    sent: z.object({ at: time, request: z.json() }).optional(),
    ref: z.string().optional(),
    link: z.string().optional(),
    done_at: time.optional(),
  })
  .transform(
    ({ conversation_id, done_at, ...rest }): Assignment => ({
      ...rest,
      conversationId: conversation_id,
      doneAt: done_at,
    }),
  );

export function entrySchema(currency: Currency, shopCurrency: Currency): z.ZodType<LedgerEntry> {
  const money = signedAmount(currency);
  const placed = orderSchema(currency).transform((stated) => {
    const patch = completeOrder(stated, undefined);
    return applyPatch(newOrder({ where: { file: "the ledger" }, patch }), patch);
  });
  const edited = editedSchema(currency);
  return z
    .object({
      id: z.string().refine((id) => id !== "", because({ code: "not_an_id" })),
      kind: oneOf(ENTRY_KINDS),
      state: oneOf(["pending", "done", "failed"]),
      at: time,
      order_id: id.nullable(),
      customer_id: id.nullable(),
      currency: currencyCode.optional(),
      charged: money,
      refunded: money,
      stock: z.array(z.object({ sku: id, change: integer })),
      balances: z.array(z.object({ method: id, change: signedAmount(shopCurrency) })),
      placed: placed.optional(),
      reason: z.string().optional(),
      method: id.optional(),
      edit: z.object({ from: edited, to: edited }).optional(),
      goods: z.array(goods.extend({ value: money.optional() })).optional(),
      due: money.optional(),
      settles: z.string().optional(),
      paid_before: money.optional(),
      opens: opens.optional(),
      closes: z.object({ task: z.string(), staff: z.string(), choice: z.string() }).optional(),
      errand: assignment.optional(),
      about: z.string().optional(),
      payment_ref: z.string().optional(),
      ground: oneOf(GROUNDS).optional(),
      remedy: oneOf(REMEDIES).optional(),
      photos: z.array(z.string()).optional(),
      fee: money.optional(),
      shipping: money.optional(),
    })
    .refine(({ kind, refunded }) => kind === "refund_overlap" || refunded >= 0, {
      path: ["refunded"],
      ...because({ code: "below_zero" }),
    })
    .superRefine((entry, context) => {
      for (const detail of REQUIRED_DETAILS[entry.kind].filter((name) => !(name in entry)))
        context.addIssue({ code: "custom", path: [detail], ...because({ code: "needed_in_entry", name: entry.kind }) });
    })
    .transform(
      ({ order_id: orderId, customer_id: customerId, paid_before: paidBefore, payment_ref: paymentRef, ...rest }) =>
        newEntry<EntryKind>({ ...rest, paidBefore, paymentRef, orderId, customerId }),
    );
}
