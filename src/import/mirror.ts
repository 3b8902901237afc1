// What importing and exporting need from a store.

import type { LedgerEntry } from "../shop/entry.ts";
import type { Currency } from "../shop/money.ts";
import type { Customer, Order, Product, StaffTask, Ticket } from "../shop/records.ts";

export type Records = { customers: Customer; products: Product; orders: MirroredOrder };
export type RecordKind = keyof Records;

/**
 * `isCurrencyNamed` marks an order that a file put in the very currency that is only assumed for the shop.
 * If the shop's is corrected, that order stays in the one that it was in.
 */
export type MirroredOrder = Order & { isCurrencyNamed?: true };

/** A database of format 1 did not record whether its currency was named or assumed, so there it is `unknown`. */
export type ShopCurrency = { code: Currency; basis: "named" | "assumed" | "unknown" };

export interface Mirror {
  /** @internal Runs `work` when no other import is under way. What it has not published by its end is thrown away. */
  edit<T>(work: (draft: Draft) => Promise<T>): Promise<T>;
  /** @internal The shop at one instant, whatever is imported or booked while it is read. */
  snapshot(): Promise<Snapshot>;
  /** @internal The entries that placed an order here. */
  chatSales(): Promise<LedgerEntry[]>;
}

/** The mirror's next version. Its reads see its own writes; nobody else does before `publish`. */
export interface Draft {
  readonly currency: ShopCurrency | null;
  /** Whether Guichet has booked or holds any amount, which ties the shop to its currency. */
  hasMovedMoney(): Promise<boolean>;
  /** Every record of a kind, a page at a time. */
  all<Kind extends RecordKind>(kind: Kind): AsyncIterable<Records[Kind][]>;
  get<Kind extends RecordKind>(kind: Kind, ids: string[]): Promise<Map<string, Records[Kind]>>;
  put<Kind extends RecordKind>(kind: Kind, records: Records[Kind][]): Promise<void>;
  customersWith(emails: string[]): Promise<Customer[]>;
  entriesOf: EntriesOf;
  /** Those of `entryIds` that the ledger has. */
  booked(entryIds: string[]): Promise<Set<string>>;
  stockChanges(skus: string[]): Promise<Map<string, number>>;
  publish(release: Release): Promise<void>;
}

/** What takes effect together with a draft's records. */
export interface Release {
  currency: ShopCurrency | null;
  entries: LedgerEntry[];
  /** Asked at the last moment, when no refund can be booked any more before the records are published. */
  tasks(entriesOf: EntriesOf): Promise<StaffTask[]>;
  /** The error to throw if `currency` is a correction, and money has moved in the old one meanwhile. */
  currencyStays(old: Currency): Error;
}

export type EntriesOf = (orderIds: string[]) => Promise<LedgerEntry[]>;

/** Each list comes a page at a time, and each record with what the ledger holds about it. */
export interface Snapshot {
  readonly currency: ShopCurrency | null;
  customers(): AsyncIterable<{ record: Customer; entries: LedgerEntry[] }[]>;
  products(): AsyncIterable<{ record: Product; stockChange: number }[]>;
  /** Those placed in chat too. */
  orders(): AsyncIterable<{ record: MirroredOrder; entries: LedgerEntry[] }[]>;
  tickets(): AsyncIterable<Ticket[]>;
  ledger(): AsyncIterable<LedgerEntry[]>;
  close(): Promise<void>;
}
