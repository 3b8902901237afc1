// Anyone's own table of orders: a row for each order, or one for each of its lines.
import { type Address, ORDER_STATUSES, type Parcel } from "../../shop/records.ts";
import { fullName } from "../names.ts";
import type { OrderPatch, Reading } from "../source.ts";
import { defineFormat, type Format, headers, type Rows, unreadColumns } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { readAddress } from "./address.ts";
import { itemField, readAmounts, type TotalOf, totalShownBy } from "./order-lines.ts";
import { checkUnreadRefunds, readPayment } from "./order-payment.ts";
import { agreed, agreedOn, idOf } from "./order-rows.ts";
import { readShipment } from "./order-shipment.ts";
import { ABOUT_REFUNDS, type OrderField as Field, ORDER_COLUMNS, STATUSES, type State } from "./order-words.ts";

const own: Format<Field> = {
  kind: "orders",
  holds: "orders",
  specificity: 1,
  columns: ORDER_COLUMNS,
  needs: [
    ["order_id"],
    [
      "total",
      "unit_price",
      "line_total",
      "status",
      "paid",
      "refunded",
      "tracking",
      "carrier",
      "shipped_at",
      "delivered_at",
      "invoice_url",
      "address",
      "city",
      "postal_code",
    ],
  ],
  numbers: ["total", "shipping", "paid", "refunded", "adjusted_total", "unit_price", "line_total"],
  dates: ["placed_at", "shipped_at", "delivered_at"],
  key: idOf,
  reader(reading, header) {
    const has = (field: Field) => header.positions.has(field);
    const suspects = unreadColumns(header).filter(({ title }) => ABOUT_REFUNDS.test(title));
    const mayBeTotalOfLine = has("total") && (has("unit_price") || has("line_total"));
    const shown = new Set<TotalOf | undefined>();
    return {
      survey: mayBeTotalOfLine ? (rows) => void shown.add(totalShownBy(rows)) : undefined,
      read(rows) {
        checkUnreadRefunds(rows, suspects, reading.warnings);
        // If "Total" means the line's in some orders and the order's in others, it is decided order by order.
        const [usual, other] = [...shown].filter(Boolean);
        const totalOf = other ? totalShownBy(rows) : usual;
        return [{ kind: "orders", where: rows[0].where, patch: readOrder(rows, totalOf, reading) }];
      },
    };
  },
};

export const orders = defineFormat(own);

const ONLY_ORDERS_HAVE = [
  "status",
  "payment_status",
  "paid",
  "refunded",
  "placed_at",
  "shipping",
  "item",
  "sku",
] as const;

const WITH_PLAIN_ID = {
  ...ORDER_COLUMNS,
  order_id: [...ORDER_COLUMNS.order_id, ...headers("order, id, number, numéro, n°, référence")],
};

/** Orders numbered under a plain "id". `like` and `unlike` tell them from customers with the same columns. */
export const ordersByPlainId = defineFormat({
  ...own,
  columns: WITH_PLAIN_ID,
  needs: [["order_id"], ["email", "customer_id", "customer_name", "customer"], ["total", "unit_price", "line_total"]],
  like: [
    ...headers("order, customer id, customer, client"),
    ...ONLY_ORDERS_HAVE.flatMap((field) => ORDER_COLUMNS[field]),
  ],
  unlike: headers(
    "orders, total orders, orders count, number of orders, last order, total spent, commandes, nombre de commandes",
    "dernière commande, plan, stock",
  ),
});

/** With such an id and few other columns, only `--kind` makes it a table of orders. */
export const ordersIfTold = defineFormat({ ...own, columns: WITH_PLAIN_ID, like: [] });

function readOrder(rows: Rows<Field>, totalOf: TotalOf | undefined, reading: Reading): OrderPatch {
  const { total, shipping, lines: stated } = readAmounts(rows, totalOf, reading.warnings);
  const said = readState(rows);
  const { status, shippedAt, lines } = readShipment(rows, { status: said.status, lines: stated });
  const state = { ...said, status };
  const buyer = readBuyer(rows);
  warnOfLackingColumns(rows[0], buyer !== undefined, reading);
  return {
    id: idOf(rows[0]),
    buyer,
    status,
    stopsAtShipped: !rows[0].has("status"),
    // Lines alone do not tell of a discount or a fee, so their sum is only a new order's total.
    total: lines && !rows[0].has("total") ? undefined : total,
    shipping,
    ...readPayment(rows, { total, totalOf, state }, reading),
    placedAt: agreed(rows, "placed_at", "date"),
    shippedAt,
    deliveredAt: agreed(rows, "delivered_at", "date"),
    invoiceUrl: agreedOn(rows, "invoice_url", (row) => row.textIfAny("invoice_url")),
    paymentRef: agreed(rows, "payment_ref", "id"),
    parts: { address: readSharedAddress(rows), parcels: readParcels(rows), lines },
  };
}

function readState(rows: Rows<Field>): State {
  const otherwise = { code: "not_a_status", choices: ORDER_STATUSES.filter((it) => it !== "unknown") } as const;
  return agreedOn(rows, "status", (row) => row.word("status", STATUSES, otherwise)) ?? {};
}

/** A table without totals only adds to orders that are known, so it need not tell everything. */
function warnOfLackingColumns(row: Row<Field>, hasBuyer: boolean, { warnings }: Reading): void {
  if (!row.has("total") && !row.has("line_total")) return;
  if (!itemField(row) && (row.has("item") || row.has("sku"))) {
    warnings.add({ code: "no_line_prices" });
  }
  if (!row.has("status") && !row.has("shipped_at") && !row.has("shipped")) {
    warnings.add({ code: "no_status_column" });
  }
  if (hasBuyer) return;
  if (row.has("email") || row.has("customer_id")) {
    warnings.count(idOf(row), { code: "no_buyer" });
  } else {
    warnings.add({ code: "no_buyer_column" });
  }
}

function readBuyer(rows: Rows<Field>): OrderPatch["buyer"] {
  if (!rows[0].has("customer_id") && !rows[0].has("email")) return buyerUnderPlainHeader(rows);
  const id = agreed(rows, "customer_id", "id") ?? undefined;
  const email = agreedOn(rows, "email", (row) => row.email("email")?.toLowerCase()) ?? undefined;
  if (!id && !email) return undefined;
  const text = (field: Field) => rows.map((row) => row.text(field)).find(Boolean);
  const name = text("customer_name") ?? text("customer") ?? (itemField(rows[0]) === "name" ? undefined : text("name"));
  return { id, email, name: fullName(text("first_name"), text("last_name"), name) };
}

/** A column that is only called "Client" may hold e-mails or ids. A name is not enough to identify a customer. */
function buyerUnderPlainHeader(rows: Rows<Field>): OrderPatch["buyer"] {
  const text = agreed(rows, "customer", "id") ?? "";
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return { email: text.toLowerCase() };
  return /^[a-z]{0,4}[_#-]?\d+$/i.test(text) ? { id: text } : undefined;
}

/** Each part may be on any of the order's rows. */
function readSharedAddress(rows: Rows<Field>): Partial<Address> | undefined {
  return readAddress({
    has: (field) => rows[0].has(field),
    id: (field) => agreed(rows, field, "id"),
    text: (field) => agreed(rows, field, "text"),
  });
}

function readParcels(rows: Rows<Field>): Partial<Parcel>[] | undefined {
  if (!rows[0].has("tracking")) {
    return rows[0].has("carrier") ? [{ carrier: agreed(rows, "carrier", "text") }] : undefined;
  }
  const parcels = new Map<string, Partial<Parcel>>();
  for (const row of rows) {
    const number = row.id("tracking");
    if (number) parcels.set(number, { number, carrier: row.text("carrier"), url: row.text("tracking_url") });
  }
  return [...parcels.values()];
}
