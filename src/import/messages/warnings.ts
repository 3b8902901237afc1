// What an import warns of, as the command line says it.
import { type FactOf, quote, type Sentence, type With } from "./facts.ts";
import { notRead } from "./problems.ts";

/** By topic. A report has the first few warnings on each, and counts the rest. */
export const WARNINGS = {
  "guessed encodings": {
    guessed_encoding: ({ name }: With<"name">) =>
      `read as ${name}; if names look wrong, import it again with --encoding`,
  },
  "sheets skipped": { sheet_skipped: "skipped, since its header does not tell what it holds" },
  "empty tables": { no_rows: "it has a header and no rows" },
  "columns not read": { columns_not_read: ({ headers }: With<"headers">) => notRead(headers) },
  "columns lacking": {
    no_payment_column:
      'new orders that say nothing of payment are unpaid, so cannot be refunded: add a "paid" column, or use --assume-paid',
    no_line_prices: "without a unit_price or line_total column, the orders' items are not read",
    no_status_column: "without a status column, new orders are pending",
    no_buyer_column: "without an email or customer_id column, new orders belong to no customer",
    no_shopify_stock: "Shopify left out the quantities, as it does for several locations: import them as sku,stock",
    no_woocommerce_stock:
      "WooCommerce's export has no stock column, so new products are not counted: if it has one under another name, use --map stock=HEADER",
  },
  "rows skipped": {
    row_skipped: ({ value }: With<"value">) => `skipped ${value}, which is no record`,
    customer_skipped: "skipped, since this customer has neither an e-mail nor an id",
  },
  "unknown fields": {
    key_ignored: ({ value }: With<"value">) => `${value} is ignored`,
    field_ignored: ({ value, kind }: With<"value" | "kind">) => `the field ${value} of ${kind} is ignored`,
  },
  currency: {
    currency_changes: ({ currency, wanted }: With<"currency" | "wanted">) =>
      `the currency changes from ${currency} to ${wanted}: the amounts already imported keep their figures, and are not converted`,
    currency_assumed: ({ currency }: With<"currency">) =>
      `nothing names the currency, so it is assumed to be ${currency}: until money has moved, importing again with --currency corrects it`,
    orders_in_other_currency: ({ name, currency }: With<"name" | "currency">) =>
      `all of its orders are in ${name}: they stay in it, and the shop stays in ${currency}`,
  },
  "SKUs shared": {
    sku_taken: ({ id, other }: With<"id" | "other">) => `the SKU ${id} is taken, so this variant is ${other}`,
  },
  "stocks shared": {
    stock_shared: ({ id }: With<"id">) => `${id} shares its parent's stock, which is not counted here`,
  },
  "customers known twice": {
    customer_twice: ({ id, other }: With<"id" | "other">) =>
      `${other} is a customer's id too: import their orders again to give them to ${id}`,
  },
  "shared e-mails": {
    email_shared: ({ count, id }: With<"count" | "id">) => `${count} customers have the e-mail ${id}: it matches none`,
  },
  "orders left out": {
    order_left_out: ({ id, other }: With<"id" | "other">) => `${other} is left out: another order is ${id}`,
  },
  "orders that changed hands": {
    order_changed_hands: ({ id, name, other }: With<"id" | "name" | "other">) =>
      `${id} goes to ${name}, and Guichet acted on it for ${other}`,
    order_of_erased: ({ id, name }: With<"id" | "name">) =>
      `${id} goes to ${name}, which may bring back a customer who was erased`,
  },
  "refunds kept": {
    refund_kept: ({ id, amount }: With<"id" | "amount">) =>
      `${id} has ${amount} less refunded than before: the higher amount stays`,
  },
  "refunds to check": {
    refund_to_check: ({ id, amount }: With<"id" | "amount">) =>
      `${amount} refunded on ${id} may be a refund made here: both count until staff check`,
  },
  "refunds above what was paid": {
    over_refunded: ({ id, amount }: With<"id" | "amount">) =>
      `with those made here, the refunds of ${id} pass what was paid by ${amount}: its payouts are stopped`,
  },
  "unsettled entries": {
    entry_unsettled: ({ id }: With<"id">) => `the entry ${id} is not settled: a server here will go on with it`,
  },
} satisfies Record<string, Record<string, Sentence>>;

function unreadLink(why: string) {
  return ({ field }: With<"field">) => `whose ${field} is not read, since it ${why}`;
}

/** By what is counted. Each completes a line that starts like `2 orders (#1001, #1004)`. */
export const COUNTED = {
  amount: { rounded: ({ name }: With<"name">) => `with hidden decimals in ${name}: rounded as shown` },
  row: { parent: "not for sale, since a parent only groups its variants" },
  bundle: { bundle: "not for sale, since the price depends on the choices" },
  customer: {
    name_kept: ({ field }: With<"field">) =>
      `whose name is kept, since it is not clear which part is the ${field.replace("_", " ")}`,
  },
  product: {
    no_price: "with no price, so not for sale",
    unread_price: ({ header }: With<"header">) =>
      `with a value under ${quote(header)}, which is not read and may change the price`,
    store_view_price: "with another price in a store view: the default one is read",
    sale_above_price: "sold at a sale price that is above the price",
    unread_status: "with a status that does not say whether it is on sale, and so is not read",
    taken_off_sale: "taken off sale, since the export lists the same under another SKU",
    left_on_sale:
      "left on sale, although the export lists only others of the same name or family: import sku,available for any that is no longer sold",
    product_link_is_path: unreadLink("is only a path: name the shop's site with --site"),
    product_link_unusable: unreadLink("is not a usable web address"),
  },
  order: {
    order_link_is_path: unreadLink("is only a path: name the shop's site with --site"),
    order_link_unusable: unreadLink("is not a usable web address"),
    order_currency_changes: ({ currency, wanted }: With<"currency" | "wanted">) =>
      `now in ${wanted}, and no longer in ${currency}: no amount is converted`,
    no_email: "with no e-mail: a new one belongs to no customer",
    no_buyer: "with no e-mail or customer id: a new one belongs to no customer",
    part_shipment_unstated: 'partly shipped, with no line that says how many units are "shipped"',
    line_not_shipped: "fulfilled with a line that did not ship, which cannot be returned",
    part_payment_unstated: "partly paid, with no amount: nothing new counts as paid",
    no_financial_status: "with no financial status, so taken as unpaid",
    no_balance: "partly paid, with no balance to say how much, so taken as unpaid",
    balance_outstanding: "marked paid, with a balance outstanding: that part is taken as unpaid",
    part_refund_unstated: "marked partly refunded, with no amount refunded: check in Shopify before refunding more",
    unread_refund: ({ header }: With<"header">) =>
      `with a value under ${quote(header)}, which is not read and may be a refund`,
    total_repeated:
      "with the same total on several rows, read as the order's: if it is each line's, use --map line_total=HEADER",
    line_total_differs: "with a line whose total is not its quantity times its price: the total is read",
    no_total: "with a discount or a tax but no total: the lines are taken to include it already",
    total_without_shipping:
      "whose total leaves out the shipping: if that column is each line's total, use --map line_total=HEADER",
    total_below_lines:
      "whose total is less than the lines and shipping, with no discount to explain it: the lines share the gap",
    total_above_lines:
      "whose total is more than the lines and shipping, with no tax to explain it: a return does not give that back",
    subtotal_gap:
      "whose lines and discount do not make the subtotal: the lines share it, and none costs more than its price",
    total_gap:
      "whose subtotal, shipping, tax and duties do not make the total: a return does not give back the difference",
    tax_rates_gap: "with several tax rates, and the export does not say which line has which: the lines share the tax",
  },
} satisfies Record<string, Record<string, Sentence>>;

type FactIn<Groups> = { [Group in keyof Groups]: FactOf<Groups[Group]> }[keyof Groups];

export type Warning = FactIn<typeof WARNINGS>;
export type Counted = FactIn<typeof COUNTED>;
