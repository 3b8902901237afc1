// Why a value stops an import, as the command line says it. Each completes a sentence that starts with the value.
import { type FactOf, quote, type Sentence, type With } from "./facts.ts";

const OF_OPTIONS = {
  unknown_encoding: "is not a known encoding, such as windows-1252",
  not_a_site: "is not a site's address, such as https://shop.example",
  not_a_field: ({ detail }: With<"detail">) => `is not a field: ${detail}`,
};

const OF_CELLS = {
  spreadsheet_error: "is a spreadsheet's error, not a value",
  lost_digits: "has lost digits in a spreadsheet: export again, and open that column as text",
  too_long: ({ limit }: With<"limit">) => `is over ${limit} characters`,
  too_large: "is too large",
  below_zero: "is below zero",
  below_one: "is less than 1",
  too_many_decimals: ({ limit, currency }: With<"limit" | "currency">) =>
    `is finer than the ${limit} decimals of ${currency}`,
  not_an_email: "is not an e-mail address",
  not_an_amount: "is not an amount",
  not_a_whole_number: "is not a whole number",
  not_a_percentage: "is not a percentage",
  not_a_date: "is not a date, such as 2026-03-04",
  not_yes_or_no: "is not yes or no",
  not_a_status: ({ choices }: With<"choices">) => `is not a status: use one of ${choices.join(", ")}`,
  not_a_payment: "is not paid, unpaid or refunded",
  not_a_shopify_fulfilment: "is not one of Shopify's fulfilment statuses",
  not_a_shopify_payment: "is not one of Shopify's financial statuses",
  ambiguous_date: "may have the day or the month first: say which with --date-order dmy or --date-order mdy",
  ambiguous_number: ({ amount, other }: With<"amount" | "other">) =>
    `may be ${amount} or ${other}: name the decimal mark with --decimal point or --decimal comma`,
  past_header: ({ limit, other }: With<"limit" | "other">) =>
    `is past the header's ${limit} columns: put quotation marks around values that contain ${other}`,
  too_many_rows: "has too many rows",
  on_two_rows: ({ earlier }: With<"earlier">) => `is also on row ${earlier}, with other values`,
};

const OF_CURRENCIES = {
  not_a_currency: "is not a currency code, such as EUR",
  shared_sign: "is the sign of several currencies: say which with --currency",
  foreign_sign: ({ currency }: With<"currency">) =>
    `is the sign of several currencies, and not of ${currency}: give the order's code in a column named "currency", or the shop's with --currency`,
  second_currency: ({ currency }: With<"currency">) => `is in an order in ${currency}: an order has one currency`,
};

const OF_PRODUCTS = {
  rival_price: ({ other, header }: With<"other" | "header">) =>
    `may be the price, and so may ${other} under ${quote(header)}: say which column it is with --map price=HEADER`,
  may_be_stock: "is a count, not yes or no: name this column with --map stock=HEADER",
  above_price: "is more than the price",
  variant_twice: "has the same variant twice",
  variation_without_sku: "has a variation with no SKU",
};

const OF_ORDERS = {
  differs_in_order: ({ earlier }: With<"earlier">) => `differs from row ${earlier}, which is the same order`,
  total_differs: ({ earlier }: With<"earlier">) =>
    `differs from row ${earlier}, which is the same order: if it is each line's total, say so with --map line_total=HEADER`,
  order_twice: ({ earlier }: With<"earlier">) => `already has its total on row ${earlier}: is the order there twice?`,
  needs_column: ({ header }: With<"header">) => `needs the column ${quote(header)}, which the file lacks`,
  above_paid: "is more than was paid",
  above_total: "is more than the total",
  above_quantity: "is more than the line's quantity",
  not_a_shipped_count: ({ limit }: With<"limit">) => `is not a count from 0 to the line's quantity, ${limit}`,
  second_refund: ({ earlier }: With<"earlier">) =>
    `may add to the refund on row ${earlier}, or repeat it: put the order's whole refund on one of its rows`,
  amount_unstated: "does not say how much, and no other column does",
};

const OF_JSON = {
  not_text: "is not text",
  not_a_name: "is not a name",
  not_an_id: ({ limit }: Partial<With<"limit">>) => `is not an id${limit ? ` of 1 to ${limit} characters` : ""}`,
  not_a_time: "is not a time such as 2026-03-04T10:00:00Z",
  not_an_amount_in: ({ currency, amount }: With<"currency" | "amount">) =>
    `is not an amount in ${currency}, such as ${amount}`,
  not_one_of: ({ choices }: With<"choices">) => `is not one of ${choices.join(", ")}`,
  not_of_type: ({ name }: With<"name">) => `is not of the type ${name}`,
  email_too_long: "is too long for an e-mail",
  needed_in_entry: ({ name }: With<"name">) => `is needed in an entry of kind ${name}`,
  twice: "is there twice",
  invalid: ({ detail }: With<"detail">) => detail,
};

export const BAD_VALUES = {
  ...OF_OPTIONS,
  ...OF_CELLS,
  ...OF_CURRENCIES,
  ...OF_PRODUCTS,
  ...OF_ORDERS,
  ...OF_JSON,
} satisfies Record<string, Sentence>;

export type BadValue = FactOf<typeof BAD_VALUES>;
