// A platform is the system that a shop runs on, such as WooCommerce. Its code only translates: Guichet does the paging
// and resuming, checks that an order is still as the customer saw it, sends each change once, and gives doubt to staff.
import type { WebhookRequest } from "../shop/tasks/connector.ts";
import type { Address, PlatformCustomer, PlatformOrder, PlatformProduct } from "./records.ts";

/**
 * `Order` is your own type of order, which may hold whatever your changes need. Each change is given an order that was
 * read a moment before. Leave out a change that the platform cannot make, and staff get it as a task.
 *
 * A change is called once for each task, unless it throws a `PlatformError` that says `not_run`. Whatever it does, its
 * outcome is then read from the order, so `orders.read` has to show it. `cancel` also withdraws an unpaid order that
 * `createOrder` made, and is then called until that shows as cancelled.
 */
export interface Platform<Order extends PlatformOrder = PlatformOrder> {
  /** In lower case. It is stored with each order and task, and ends the path of its webhook, `/v1/webhooks/NAME`. */
  readonly name: string;
  /** What staff read it as. Default: its name. */
  readonly title?: string;
  /** `id` names this shop for good, as its address does. A database that mirrors one shop refuses another. */
  shop(): Promise<{ id: string; currency: string }>;

  products: Feed<PlatformProduct>;
  customers: Feed<PlatformCustomer>;
  orders: Feed<Order> & {
    /** For an order that no sync has brought yet. It may return others too, since the number of each is checked. */
    search?(number: string): Promise<Order[]>;
  };
  /** Checks the signature, throwing a `GuichetError` "unauthorized" if it is bad, and names the records to read again. */
  webhook?(request: WebhookRequest): RecordRef[] | Promise<RecordRef[]>;

  /** Pays money back. The order must then list a refund whose `note` is the mark. */
  refund?(order: Order, refund: NewRefund): Promise<void>;
  /**
   * Stops an order that has not left, and restocks it. What was paid is refunded afterwards, by `refund`, unless the
   * order then lists a refund as `byCancellation`.
   */
  cancel?(order: Order): Promise<void>;
  changeAddress?(order: Order, address: Address): Promise<void>;
  /**
   * Has staff expect goods back. The order must then list a return with that `note`. If that stays `unfinished` for a
   * minute, this is called again, to finish it or to make another in its place.
   */
  openReturn?(order: Order, request: NewReturn): Promise<void>;
  /** Makes a free order for some of an order's items, to the same customer and address. It must bear the mark. */
  replace?(order: Order, replacement: NewReplacement): Promise<Order>;
  /** Makes an unpaid order for one that was placed in chat. It must bear the mark, and have a `paymentLink`. */
  createOrder?(order: NewOrder): Promise<Order>;
  /** Leaves a note for staff. Unlike a change, it may be called again: add none if a note has that mark already. */
  addNote?(orderRef: string, note: { mark: string; text: string }): Promise<void>;
}

export interface Feed<Record> {
  /** One page. No record may be missed if others are added, changed or deleted between two pages. Repeats are fine. */
  list(query: PageQuery): Promise<FeedPage<Record>>;
  /** Undefined only if the platform says that it has no such record. */
  read(ref: string): Promise<Record | undefined>;
}

export interface PageQuery {
  /** Lists at least the records that have changed since then. Null lists them all. */
  since: number | null;
  /** The `next` of the page before, perhaps from before a restart. Null for the first page. */
  cursor: string | null;
  /** Aborts when the server stops. */
  signal?: AbortSignal;
}

export interface FeedPage<Record> {
  records: Record[];
  /** Null on the last page. */
  next: string | null;
  /** Of all pages, to show progress. */
  total?: number;
}

export type RecordRef = { kind: "product" | "customer" | "order"; ref: string };

/** Units of the line that has this `ref`. */
export type LineUnits = { line: string; quantity: number };

export interface NewRefund {
  mark: string;
  /** In minor units of the order's currency. It alone decides what is paid. */
  amount: number;
  /** What it is for, where that is known, so that the platform's sales and tax come out right. */
  items: LineUnits[];
  /** The part of the amount that is for delivery. */
  shipping: number;
  /** Staff have the items back, and want them on sale again. */
  restock: boolean;
}

export interface NewReturn {
  /** It starts with the mark, and tells staff why the goods come back. */
  note: string;
  items: LineUnits[];
}

export interface NewReplacement {
  mark: string;
  /** Tells staff which order it is for, and why. */
  note: string;
  items: LineUnits[];
}

export interface NewOrder {
  mark: string;
  /** `ref` is null for a customer who has no account on the platform. */
  customer: { ref: string | null; name: string; email: string | null };
  address: Address | null;
  currency: string;
  /** At the prices that the customer confirmed. `product` and `variant` are refs. */
  lines: { product: string; variant: string; quantity: number; unitPrice: number }[];
  shipping: number;
}
