// A ledger entry: one thing that Guichet did to the shop. Entries are stored as JSON, so their keys never change.

import type { Json } from "../runtime/index.ts";
import type { Currency } from "./money.ts";
import { type Order, PROBLEMS, type Remedy, type StaffTask, type TaskKind } from "./records.ts";

export const EDITABLE = ["status", "address", "lines", "total", "paymentMethod"] as const;
export type Editable = Pick<Order, (typeof EDITABLE)[number]>;
export type Edit = { from: Partial<Editable>; to: Partial<Editable> };

export type StockMove = { sku: string; change: number };

/** Units of an order that go back, are claimed or are changed. `name` is for people to read. */
export type Goods = {
  sku: string | null;
  name: string;
  quantity: number;
  replacement?: { sku: string; name: string };
  /** In a change to an order's items, of those that are not swapped. */
  change?: "added" | "removed";
  /** What the customer paid for them. In an exchange, less what their replacements cost. */
  value?: number;
};

/** Why the customer is owed something. */
export const GROUNDS = [...PROBLEMS, "goodwill", "withdrawal"] as const;
export type Ground = (typeof GROUNDS)[number];

/** A connector's status only moves down this list. `failed` is last because a paid refund can bounce weeks later. */
export const CONNECTOR_STATUSES = ["open", "unknown", "done", "failed"] as const;
export type ConnectorStatus = (typeof CONNECTOR_STATUSES)[number];

/** Which connector has an entry's task, and how far it has got. */
export type Assignment = {
  connector: string;
  task: TaskKind;
  conversationId: string | null;
  /** Fixed before the first attempt, so that every attempt sends the same request. */
  request: Json;
  status: ConnectorStatus;
  /** Stored just before the first call that may take effect. Its `request` holds what was only known by then. */
  sent?: { at: number; request: Json };
  /** When the service reported it as done. */
  doneAt?: number;
  /** The service's id for what the task made. */
  ref?: string;
  /** Where the customer can pay. */
  link?: string;
};

/** What every kind of entry has. */
type Common = {
  /** The idempotency key of the action that booked it, with a number if that action booked several. */
  id: string;
  /** It is `pending` while it waits on a connector's task. A `failed` entry counts for nothing. */
  state: "pending" | "done" | "failed";
  at: number;
  orderId: string | null;
  customerId: string | null;
  /** Of its amounts, if its order is not in the shop's currency. */
  currency?: Currency;
  /** Added to the order's `paid`. */
  charged: number;
  /** Added to the order's `refunded`. */
  refunded: number;
  /** Added to products' stock. */
  stock: StockMove[];
  /** Added to the balances of the customer's gift cards. */
  balances: { method: string; change: number }[];
  /** The task that this entry gives to staff. The task has the entry's id. */
  opens?: Pick<StaffTask, "kind" | "conversationId">;
  /** The staff task that this entry ends. */
  closes?: { task: string; staff: string; choice: string };
  /** The task that this entry gives to a connector. */
  errand?: Assignment;
  /** The entry whose task this one follows from. While that entry is pending, this one's own task waits. */
  about?: string;
};

/** What only some kinds of entry have. */
type Details = {
  /** An order placed here. It stands in for the mirror's record until the shop's files bring one. */
  placed: Order;
  reason: string;
  /** The customer's payment method that the money is on, if it is known. */
  method: string;
  edit: Edit;
  goods: Goods[];
  /** Money that moves only once a later entry `settles` this one: from the customer if positive, else to them. */
  due: number;
  settles: string;
  /** The order's `paid` when this payment was asked for. */
  paidBefore: number;
  /** The payment service's id for the payment that this books, or goes back on. */
  paymentRef: string;
  ground: Ground;
  remedy: Remedy;
  /** The ids of the attachments that a claim rests on. */
  photos: string[];
  /** What the shop keeps for a return or an exchange. It is already counted in `due`. */
  fee: number;
  /** The part of what goes back that paid for delivery. */
  shipping: number;
};
type Detail = keyof Details;

/** The other kinds' details are declared as absent, so that any entry can be asked for any of them. */
type Entry<Kind, Has extends Detail = never, MayHave extends Detail = never> = Common & { kind: Kind } & {
  [Name in Has]: Details[Name];
} & { [Name in MayHave]?: Details[Name] } & { [Name in Exclude<Detail, Has | MayHave>]?: undefined };

export type LedgerEntry =
  | Entry<"order", "placed">
  | Entry<"payment", never, "paidBefore" | "method" | "paymentRef" | "settles" | "goods">
  | Entry<"refund", never, "method" | "reason" | "paymentRef" | "goods" | "shipping">
  // Staff found that a refund in the shop's files is one of ours, so its `refunded` is negative.
  | Entry<"refund_overlap">
  | Entry<"cancellation", "edit", "reason" | "ground">
  | Entry<"address_change", "edit">
  | Entry<"item_change", "edit" | "goods", "due" | "method" | "paidBefore" | "ground">
  | Entry<"payment_change", "edit" | "due", "method" | "paidBefore">
  | Entry<"shipment", "edit">
  | Entry<"return", "goods" | "due", "method" | "reason" | "fee" | "shipping" | "ground">
  | Entry<"exchange", "goods" | "due", "method" | "reason" | "fee">
  // A remedy for which nothing is sent back. Its money goes in refund entries of their own.
  | Entry<"claim", "ground" | "remedy" | "goods", "reason" | "photos">
  // Its goods are those that staff accepted.
  | Entry<"goods_received", "settles", "goods">
  // Undoes a change that was not paid for, a return that staff refused, or a replacement that they did not send.
  | Entry<"reversal", "settles", "edit">
  | Entry<"customer_address", "edit">
  | Entry<"task_done">
  // A connector hands its task to staff, takes it back, or confirms a payment that staff had already booked.
  | Entry<"report", never, "reason" | "paymentRef" | "paidBefore">;

export type EntryKind = LedgerEntry["kind"];
export type EntryOf<Kind extends EntryKind> = Extract<LedgerEntry, { kind: Kind }>;

/** What is given to make an entry of that kind: its details, and whichever common fields differ from the usual. */
export type EntryFields<Kind extends EntryKind> = Partial<Common> & Pick<EntryOf<Kind>, Detail>;

/** The details that each kind must have, for checking the entries that a file brings. */
export const REQUIRED_DETAILS: Record<EntryKind, readonly Detail[]> = {
  order: ["placed"],
  payment: [],
  refund: [],
  refund_overlap: [],
  cancellation: ["edit"],
  address_change: ["edit"],
  item_change: ["edit", "goods"],
  payment_change: ["edit", "due"],
  shipment: ["edit"],
  return: ["goods", "due"],
  exchange: ["goods", "due"],
  claim: ["ground", "remedy", "goods"],
  goods_received: ["settles"],
  reversal: ["settles"],
  customer_address: ["edit"],
  task_done: [],
  report: [],
};

export const ENTRY_KINDS = Object.keys(REQUIRED_DETAILS) as EntryKind[];

/** The kinds that hold no amount, unless the entry also refunds. */
export const KINDS_WITHOUT_MONEY: readonly EntryKind[] = [
  "address_change",
  "customer_address",
  "cancellation",
  "shipment",
  "task_done",
  "report",
];

export function newEntry<Kind extends EntryKind>(
  fields: { kind: Kind; id: string; at: number } & EntryFields<Kind>,
): LedgerEntry {
  const usual = { state: "done", orderId: null, customerId: null, charged: 0, refunded: 0, stock: [], balances: [] };
  // The parameter's type has tied the details to the kind, which the compiler loses track of in a spread.
  return { ...usual, ...fields } as unknown as LedgerEntry;
}

/** An order's entries of these kinds, but for those that were reversed. */
export function inForce({ entries }: { entries: readonly LedgerEntry[] }, ...kinds: EntryKind[]): LedgerEntry[] {
  const reversed = entries.flatMap((entry) => (entry.kind === "reversal" ? entry.settles : []));
  return entries.filter(({ id, kind }) => kinds.includes(kind) && !reversed.includes(id));
}
