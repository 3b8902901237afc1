// Why an import stops, as the command line says it.
import { type FactOf, quote, type Sentence, type Values, type With } from "./facts.ts";

type MayHaveUnread = With<"id"> & Partial<With<"headers">>;

export function notRead(headers: string[]): string {
  return `not read: ${headers.map(quote).join(", ")} (--map FIELD=HEADER reads one)`;
}

function needs(noun: string, what: string, { id, headers }: MayHaveUnread): string {
  return `the ${noun} ${quote(id)} is new, so it needs ${what}${headers ? `; ${notRead(headers)}` : ""}`;
}

function noHeader(start: Values["value"] | undefined, advice: string): string {
  return `no header of products, customers or orders was found: ${start ? `it starts with ${start}; ` : ""}${advice}`;
}

function noColumn({ kind, fields }: With<"kind" | "fields">): string {
  return `these ${kind} have no column for ${fields.join(" or ")}: name it with --map ${fields[0]}=HEADER`;
}

function cannotJoin(why: string) {
  return ({ name, currency }: With<"name" | "currency">) =>
    `amounts in ${name} cannot join a shop in ${currency}: ${why}`;
}

const OF_FILES = {
  no_such_file: "there is no such file",
  unreadable: ({ detail }: With<"detail">) => `it cannot be read (${detail})`,
  folder: "it is a folder: name the files in it",
  pipe: "it is a pipe or a device, and an import reads twice: save it to a file",
  file_too_large: ({ limit }: With<"limit">) => `it is over ${limit} MB: split it`,
  file_changed: "it is not the file that was previewed: preview it again",
  empty: "the file is empty",
  old_excel: "it is an old or password-protected Excel file: save it as .xlsx or CSV, without a password",
  compressed: "it is compressed: unzip it first",
  pdf: "it is a PDF: export a CSV or .xlsx file instead",
  markup: "it is a web page or XML: export a CSV or .xlsx file instead",
  binary: "it is neither text nor an .xlsx workbook",
  mixed_encodings: ({ value }: With<"value">) =>
    `it mixes UTF-8 with another encoding, in ${value}: save it again as UTF-8`,
  not_a_workbook: "it is an archive or a document other than .xlsx: unzip it, or save it as .xlsx or CSV",
  damaged_workbook: ({ detail }: With<"detail">) => `the workbook is damaged (${detail}): save it again`,
  workbook_too_large: ({ limit }: With<"limit">) => `unzipped, it is over ${limit} MB: save it as CSV`,
  sheet_too_large: "a sheet spans too many cells: clear any far from the table, or save it as CSV",
};

const OF_HEADERS = {
  no_header: ({ value }: Partial<With<"value">>) =>
    noHeader(value, "a catalogue needs sku, name, price and stock; name other columns with --map FIELD=HEADER"),
  rows_in_one_cell: ({ value }: Partial<With<"value">>) =>
    noHeader(
      value,
      "if each row is in one cell, import the file as it was before a spreadsheet saved it, or split the column",
    ),
  mapped_column_absent: ({ header, value }: With<"header" | "value">) =>
    `--map names the column ${quote(header)}, which is not among ${value}`,
  export_lacks_column: ({ header }: With<"header">) => `the export lacks its column ${quote(header)}: export it again`,
  no_column: noColumn,
  no_column_or_other_kind: (values: With<"kind" | "fields">) =>
    `${noColumn(values)}, or say what the table holds with --kind`,
  other_kind: ({ kind, header }: With<"kind" | "header">) =>
    `the table may hold ${kind}, but its column ${quote(header)} suggests another kind of table: say what it holds with --kind`,
  uncertain_kind: ({ kind }: With<"kind">) =>
    `the table may hold ${kind}, but none of its columns makes that certain: say what it holds with --kind`,
  twin_columns: ({ header }: With<"header">) => `two columns are named ${quote(header)}: rename or remove one`,
  prices_before_tax:
    'these prices leave out the tax: add a column "Price tax included", or if you charge no tax, name this one with --map price=HEADER',
};

const OF_ROWS = {
  bad_csv: ({ detail }: With<"detail">) => detail,
  open_quote: "a quotation mark is never closed",
  row_too_large: ({ limit }: With<"limit">) => `the row is over ${limit} MB: is a quotation mark left open?`,
  short_last_row: ({ limit }: With<"limit">) =>
    `the last row has fewer than the header's ${limit} columns: is the file incomplete?`,
  rows_far_apart: "too many records have their rows far apart: sort the file by its id column",
  empty_cell: ({ field }: With<"field">) => `the ${field.replaceAll("_", " ")} is missing`,
  split_amount: ({ amount }: With<"amount">) =>
    `the row has a cell too many, so ${amount} may be one amount: put quotation marks around it, or say that it is two values with --decimal point`,
  refund_unstated:
    "the order was refunded, and no column says how much: add one named refunded, or name yours with --map refunded=HEADER",
  may_be_refunds: ({ header }: With<"header">) =>
    `${quote(header)} may be the column refunded: say so with --map refunded=HEADER, or if it is the total after refunds, with --map adjusted_total=HEADER, or else rename it`,
};

const OF_JSON = {
  invalid_json: ({ detail }: With<"detail">) => `it is not valid JSON: ${detail}`,
  json_too_deep: ({ limit }: With<"limit">) => `lists and objects may be nested at most ${limit} levels deep`,
  json_cut_short: "the JSON stops short: the file is incomplete",
  record_too_large: ({ limit }: With<"limit">) => `a record is over ${limit} MB`,
  not_a_shop_file: 'a shop file is a JSON object with "customers", "products" or "orders"',
  not_a_list: "it must be a list",
  absent: "it is missing",
  entry_twice: ({ id }: With<"id">) => `the id ${quote(id)} is there twice`,
  misspelt_key: ({ value, name }: With<"value" | "name">) => `write ${value} as "${name}"`,
};

const OF_RECORDS = {
  needs_name: (values: MayHaveUnread) => needs("product", "a name", values),
  needs_price: (values: MayHaveUnread) => needs("product", "a price", values),
  needs_total: (values: MayHaveUnread) => needs("order", "a total or its lines", values),
  lines_too_large: ({ id }: With<"id">) => `the lines of the order ${quote(id)} add up to too large an amount`,
  refunded_above_paid: ({ amount, other }: With<"amount" | "other">) =>
    `${amount} refunded is more than the ${other} that was paid`,
};

const OF_CURRENCIES = {
  other_currency: cannotJoin("a shop has one currency, and only an order can have another"),
  currency_unconfirmed: cannotJoin("if that is not its currency, correct it with --currency"),
  currency_tied: cannotJoin("Guichet has already booked or promised money in that currency"),
  money_moved: ({ currency }: With<"currency">) =>
    `money moved in ${currency} during the import, so that currency stays`,
  amount_inexact: ({ kind, id, currency, limit }: With<"kind" | "id" | "currency" | "limit">) =>
    `the shop's ${kind}: ${quote(id)} has an amount that ${currency}, with ${limit} decimals, cannot hold: give it a new one in the same import`,
  order_inexact: ({ id, currency, wanted }: With<"id" | "currency" | "wanted">) =>
    `the order ${quote(id)} goes from ${currency} to ${wanted}, which cannot hold all of its amounts: give them all again`,
  order_currency_tied: ({ id, currency, wanted }: With<"id" | "currency" | "wanted">) =>
    `the order ${quote(id)} cannot change to ${wanted}: Guichet has already booked money on it in ${currency}`,
};

export const PROBLEMS = {
  ...OF_FILES,
  ...OF_HEADERS,
  ...OF_ROWS,
  ...OF_JSON,
  ...OF_RECORDS,
  ...OF_CURRENCIES,
} satisfies Record<string, Sentence>;

export type Problem = FactOf<typeof PROBLEMS>;
