import type { Json } from "../runtime/index.ts";
import type { LedgerEntry } from "./entry.ts";
import type { Hold, PresentOrder } from "./ledger.ts";
import type { Currency, Money } from "./money.ts";
import type { Customer, Product, Ticket } from "./records.ts";
import type { AssignedTask } from "./tasks/assign.ts";
import type { TaskDetails, TaskFilter } from "./tasks/kinds.ts";
import type { Notice } from "./tasks/notices.ts";

/**
 * The shop as it is now, mirror and ledger together: the `data` that your tools are handed.
 * Orders can only be reached through their customer, so someone else's order looks like no order.
 */
export interface ShopData {
  /** The shop's. An order may have a `currency` of its own. */
  currency(): Promise<Currency>;
  customer(id: string): Promise<Customer | undefined>;
  /** Those of the SKUs that exist. */
  products(skus: string[]): Promise<Product[]>;
  /** The variants of one product, by SKU. */
  variants(family: string, limit: number): Promise<Product[]>;
  /** Newest first. `now` tells which holds still count. */
  ordersOf(customerId: string, now: number, limit: number): Promise<PresentOrder[]>;
  /** By its id, or else by its number as people type it, if that fits only one. */
  orderOf(customerId: string, typed: string, now: number): Promise<PresentOrder | undefined>;
}

/** The `data` that an extension's tools are handed. */
export interface ExtensionData extends ShopData {
  /**
   * The values kept under `name` for one customer, who takes them along when they are exported or erased. Null keeps
   * them for the whole shop. In an action's `commit`, writes are part of its transaction.
   */
  storage(name: string, customerId: string | null): ExtensionStorage;
}

export interface ExtensionStorage {
  get(key: string): Promise<Json | undefined>;
  set(key: string, value: Json): Promise<void>;
  delete(key: string): Promise<void>;
}

/** A place in the list of changed products: after this SKU, among those that the import with this number wrote. */
export type ChangeMark = { since: number; sku: string };

/**
 * What the shop's own tools and tasks work on. This is the boundary between the shop's rules and SQL: only `openStore`
 * implements it, and the package does not export it.
 */
export interface ShopRecords extends ExtensionData {
  /** Changes whenever the catalogue does, stock sold here apart. */
  catalogueVersion(): Promise<number>;
  /** The catalogue in pages, with stock as last imported. */
  catalogue(): AsyncIterable<Product[]>;
  /** The same products in the order of their last change, from a mark on. One that changes again moves to the end. */
  changedProducts(after: ChangeMark | undefined, limit: number): Promise<{ product: Product; mark: ChangeMark }[]>;
  /** Those of the ids that exist, in no order, and whoever placed them. */
  orders(ids: string[], now: number): Promise<PresentOrder[]>;
  /** The customer's orders for which Guichet has ever moved stock. */
  ordersThatMovedStock(customerId: string, now: number): Promise<PresentOrder[]>;
  /** Where staff want the customer told of the run with this id, unless that conversation has been erased. */
  conversationToTell(run: string): Promise<string | undefined>;
  /** Money given back through Guichet since then. For one customer, it includes what is held or promised. */
  refundedSince(since: number, now: number, customerId?: string): Promise<Money[]>;
  /** The customer's claims and goodwill refunds since then, on any order. */
  claimsOf(customerId: string, since: number): Promise<LedgerEntry[]>;
  task(id: string, now: number): Promise<TaskDetails | undefined>;
  tasks(filter: TaskFilter, now: number): Promise<TaskDetails[]>;
  countTasks(filter: Pick<TaskFilter, "status" | "kind">): Promise<number>;
  /** By the id of its entry. Undefined unless a connector took it. */
  assignedTask(id: string, now: number): Promise<AssignedTask | undefined>;
  /** Also opens or closes the staff task that the entry names. */
  book(entry: LedgerEntry): Promise<void>;
  /** Stores an entry's new state and assignment. Nothing else of an entry ever changes. */
  amend(entry: LedgerEntry, now: number): Promise<void>;
  /** Has a server say this in a moment, unless `notify` has said it under that key by then. */
  notifyLater(conversation: string, notice: Notice & { key: string }, now: number): Promise<void>;
  hold(hold: Hold): Promise<void>;
  release(holdId: string): Promise<void>;
  /** 1, 2, 3… for each name. */
  nextNumber(name: "order" | "ticket"): Promise<number>;
  isOrderId(id: string): Promise<boolean>;
  openTicket(ticket: Ticket): Promise<void>;
  /** The conversation's latest ticket, if that is still open. */
  openTicketOf(conversation: string): Promise<Ticket | undefined>;
}
