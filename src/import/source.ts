// What every reader turns its input into.

import type { LedgerEntry } from "../shop/entry.ts";
import type { Currency } from "../shop/money.ts";
import type { Address, Customer, Order, OrderLine, Parcel, Product } from "../shop/records.ts";
import type { Place, Warnings } from "./messages/index.ts";
import type { ImportOptions } from "./options.ts";
import type { FileKind } from "./report.ts";

// In a patch, undefined means that the file does not say: the record keeps what it has.
// `parts` are for values that take several columns, of which a table may have only some.

/** Without an id, the e-mail tells who it is. */
export type CustomerPatch = Partial<Customer> & { parts?: { name?: NamePart; address?: Partial<Address> } };

export type NamePart = { which: "first" | "last"; text: string };

/** A record's optional fields, which null takes away. */
type Patch<Of, Optional extends keyof Of> = Partial<Omit<Of, Optional>> & { [Field in Optional]?: Of[Field] | null };

export type ProductPatch = Patch<Product, "categories" | "image" | "url"> & {
  sku: string;
  parts?: { options?: OptionPart[] };
  /** Set for a row that cannot be bought, such as a parent of variants. It may update a product, but never adds one. */
  onlyIfKnown?: boolean;
};

/** `aliases` are the other names under which a product may have this option already. */
export type OptionPart = { name: string; aliases: readonly string[]; value: string | null };

export type LinePart = Patch<OrderLine, "unreturnable" | "shipped"> & { unitPrice: number };

/** Its `currency` is the one that the file names, even if that is the shop's. */
export type OrderPatch = Patch<Order, "shippedAt" | "invoiceUrl" | "isRefundedByHand"> & {
  id: string;
  parts?: { address?: Partial<Address>; lines?: LinePart[]; parcels?: Partial<Parcel>[] };
  /** What an order export tells of its customer. */
  buyer?: Pick<CustomerPatch, "id" | "email" | "name">;
  /** The format has no word for "delivered", so its "shipped" does not contradict it. */
  stopsAtShipped?: boolean;
  /** The connector whose refunds are not included in `refunded`, and so cannot be counted twice. */
  leavesOutRefundsBy?: string;
  /** The platform can drop a refund without moving `asOf`, so `refunded` stands even if it is lower than before. */
  restatesRefunds?: boolean;
};

/** Records as a connected shop has them now. */
export type LiveRecords = { currency: Currency } & { [Kind in keyof Patches]?: Patches[Kind][] };

export type Patches = { customers: CustomerPatch; products: ProductPatch; orders: OrderPatch };

/** For messages: `where` is the place in the file, and `unread` lists the columns that may hold what the patch lacks. */
export type Stated<Of> = { where: Place; patch: Of; unread?: string[] };

export type Change = { [Kind in keyof Patches]: { kind: Kind } & Stated<Patches[Kind]> }[keyof Patches];

/** A currency as a file writes it, a code or a sign, and where it first does. */
export type CurrencyMention = {
  mark: string;
  where: Place;
  /** The file was exported by Guichet from a shop whose currency was itself a guess. */
  isAssumed?: boolean;
};

/** How many orders of a table show a currency. `mark` is null for those that leave its column blank. */
export type OrderCurrency = { mark: string | null; where: Place; orders: number };

/** An input that has been read through once, and can now be imported. */
export interface Source {
  readonly name: string;
  readonly kind: FileKind;
  readonly records: number;
  /** Those that have to be the shop's. */
  readonly currencies: readonly CurrencyMention[];
  /** Those of a table of orders, which need not be. */
  readonly orderCurrencies?: readonly OrderCurrency[];
  read(currency: Currency, ownCurrencies: OwnCurrencies): Contents;
}

/** The currencies of those of these orders that the shop already has in another currency than its own. */
export type OwnCurrencies = (orderIds: string[]) => Promise<Map<string, Currency>>;

export type Contents = {
  changes: AsyncIterable<Change> | Iterable<Change>;
  /** The ledger entries in the file. Its stock and amounts already reflect them. */
  ledger?: LedgerEntry[];
  /** Sales made in chat whose orders the file lists. Its stock already reflects them. */
  knownSales?: LedgerEntry[];
};

export type Reading = { options: ImportOptions; warnings: Warnings };
