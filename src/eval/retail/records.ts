// The benchmark's records as Guichet's, and back.
import type { RecordKind } from "../../import/mirror.ts";
import type { EntryKind, LedgerEntry } from "../../shop/entry.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import { sum, toDecimal } from "../../shop/money.ts";
import type { Address, Customer, Product } from "../../shop/records.ts";
import type { RetailAddress, RetailDatabase, RetailOrder, RetailUser } from "./files.ts";

export const RETAIL_CURRENCY = "USD";

const METHOD_KINDS = { credit_card: "card", paypal: "paypal", gift_card: "gift_card" };
const STATUSES = { pending: "pending", processed: "processing", delivered: "delivered", cancelled: "cancelled" };
const STATUS_AFTER: Partial<Record<EntryKind, string>> = {
  cancellation: "cancelled",
  item_change: "pending (item modified)",
  return: "return requested",
  exchange: "exchange requested",
};

const wholeUnits = (cents: number) => Number(toDecimal(cents, RETAIL_CURRENCY));
const added = (amounts: number[]) => wholeUnits(sum(amounts.map((amount) => Math.round(amount * 100))));

/** Shaped as in the shop file. */
export function shopRecords({ users, products, orders }: RetailDatabase): [RecordKind, unknown[]][] {
  const variants = Object.values(products).flatMap(({ name, product_id: family, variants }) =>
    Object.values(variants).map(({ item_id: sku, ...variant }) => ({ sku, name, family, stock: null, ...variant })),
  );
  return [
    ["customers", Object.values(users).map(shopCustomer)],
    ["products", variants],
    ["orders", Object.values(orders).map(shopOrder)],
  ];
}

function shopCustomer({ user_id, name, email, address, payment_methods }: RetailUser) {
  return {
    id: user_id,
    name: `${name.first_name} ${name.last_name}`,
    email,
    address: shopAddress(address),
    payment_methods: Object.values(payment_methods).map(({ id, source, brand, last_four, balance }) => ({
      id,
      kind: METHOD_KINDS[source],
      label: [brand, last_four].filter(Boolean).join(" "),
      balance,
    })),
  };
}

function shopOrder({ order_id, user_id, status, address, items, fulfillments, payment_history: history }: RetailOrder) {
  const moved = (type: string) => added(history.map((it) => (it.transaction_type === type ? it.amount : 0)));
  return {
    id: order_id,
    customer_id: user_id,
    status: STATUSES[status],
    paid: moved("payment"),
    refunded: moved("refund"),
    payment_method: history[0]?.payment_method_id,
    address: shopAddress(address),
    parcels: fulfillments.flatMap((it) => it.tracking_id).map((number) => ({ number })),
    lines: items.map(({ item_id, name, price }) => ({ sku: item_id, name, quantity: 1, unit_price: price })),
  };
}

export function shopAddress({
  address1,
  address2,
  city,
  state,
  country,
  zip,
}: { [Key in keyof RetailAddress]?: unknown }) {
  return { line1: address1, line2: address2, city, region: state, country, postal_code: zip };
}

function retailAddress(address: Address | null) {
  if (!address) return null;
  const { line1, line2, city, region, country, postalCode } = address;
  return { address1: line1, address2: line2, city, state: region, country, zip: postalCode };
}

export function retailUser(original: RetailUser, { address, paymentMethods }: Customer) {
  const methods = paymentMethods.map(({ id, balance }) => [
    id,
    { ...original.payment_methods[id], ...(balance !== null && { balance: wholeUnits(balance) }) },
  ]);
  return { ...original, address: retailAddress(address), payment_methods: Object.fromEntries(methods) };
}

/** `products` are those of the order's lines. */
export function retailOrder(original: RetailOrder, order: PresentOrder, products: readonly Product[]) {
  const { entries } = order;
  const items = order.lines.map(({ sku, name, unitPrice }) => {
    const product = products.find((it) => it.sku === sku);
    return { name, product_id: product?.family, item_id: sku, price: wholeUnits(unitPrice), options: product?.options };
  });
  return {
    ...original,
    address: retailAddress(order.address),
    items,
    status: entries.flatMap(({ kind }) => STATUS_AFTER[kind] ?? []).at(-1) ?? original.status,
    payment_history: [...original.payment_history, ...entries.flatMap(transactionsOf)],
    ...Object.fromEntries(entries.flatMap((entry) => Object.entries(requestFields(entry)))),
  };
}

function transactionsOf({ kind, charged, refunded, method, edit }: LedgerEntry) {
  // The benchmark writes a swap at an equal price down as a refund of nothing.
  const isEvenSwap = kind === "item_change" && edit?.from.total === edit?.to.total;
  if (kind !== "payment" && kind !== "refund" && !isEvenSwap) return [];
  const transaction_type = kind === "payment" ? "payment" : "refund";
  return [{ transaction_type, amount: wholeUnits(charged + refunded), payment_method_id: method }];
}

function requestFields({ kind, reason, goods = [], method, due = 0 }: LedgerEntry): object {
  const old = goods.map(({ sku }) => sku).sort();
  switch (kind) {
    case "cancellation":
      return { cancel_reason: reason };
    case "return":
      return { return_items: old, return_payment_method_id: method };
    case "exchange":
      return {
        exchange_items: old,
        exchange_new_items: goods.map(({ replacement }) => replacement?.sku).sort(),
        exchange_payment_method_id: method,
        exchange_price_difference: wholeUnits(due),
      };
    default:
      return {};
  }
}
