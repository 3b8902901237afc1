// Amounts are stored in minor units, so a currency with another number of decimals changes every one of them.

import { isDeepStrictEqual } from "node:util";
import { type Currency, decimalsOf, MAX_AMOUNT } from "../../shop/money.ts";
import type { Order } from "../../shop/records.ts";
import { BATCH } from "../limits.ts";
import { badInput } from "../messages/index.ts";
import type { MirroredOrder, RecordKind, Records } from "../mirror.ts";
import { currencyFields, type Stage } from "./stage.ts";

type Convert = (amount: number) => number;

/** The records of one kind that have an amount which the new currency cannot hold, such as 8.95 in yen. */
type Inexact = { kind: RecordKind; ids: string[] };

const WITH_AMOUNTS: { [Kind in RecordKind]: (record: Records[Kind], convert: Convert) => Records[Kind] } = {
  customers: (customer, convert) => ({
    ...customer,
    paymentMethods: customer.paymentMethods.map((it) => ({ ...it, balance: it.balance && convert(it.balance) })),
  }),
  products: (product, convert) => ({ ...product, price: convert(product.price) }),
  orders: (order, convert) => ({
    ...order,
    total: convert(order.total),
    shipping: convert(order.shipping),
    paid: convert(order.paid),
    refunded: convert(order.refunded),
    lines: order.lines.map((it) => ({ ...it, unitPrice: convert(it.unitPrice), cost: it.cost && convert(it.cost) })),
  }),
};

/** Keeps an amount's figures: 400.00 in euros becomes 400 in yen. */
function converter(from: Currency, to: Currency): Convert {
  return (amount) => (amount * 10 ** decimalsOf(to)) / 10 ** decimalsOf(from);
}

export function rescaleOrder<Of extends Order>(order: Of, from: Currency, to: Currency): Of {
  return { ...order, ...WITH_AMOUNTS.orders(order, converter(from, to)) };
}

/** Rewrites the draft for a shop whose currency, `previous` until now, is corrected or confirmed. */
export async function rescale(stage: Stage, previous: Currency): Promise<Inexact[]> {
  const { draft, currency } = stage;
  const convert = converter(previous, currency);

  /** An order for which a file named a currency stays in it. The others follow the shop. */
  function followShop({ isCurrencyNamed, currency: own, ...order }: MirroredOrder): MirroredOrder {
    const named = isCurrencyNamed ? previous : own;
    if (named === undefined) return rescaleOrder(order, previous, currency);
    return { ...order, ...currencyFields(named, stage) };
  }

  async function rewrite<Kind extends RecordKind>(kind: Kind, change: (record: Records[Kind]) => Records[Kind]) {
    const ids: string[] = [];
    for await (const page of draft.all(kind)) {
      const records = page.map(change).filter((record, index) => !isDeepStrictEqual(record, page[index]));
      ids.push(...records.filter((record) => !isExact(kind, record)).map(idOf));
      await draft.put(kind, records);
    }
    return { kind, ids };
  }
  return [
    await rewrite("customers", (customer) => WITH_AMOUNTS.customers(customer, convert)),
    await rewrite("products", (product) => WITH_AMOUNTS.products(product, convert)),
    await rewrite("orders", followShop),
  ];
}

/** Called once the files are staged, since they may have given those records new amounts. */
export async function refuseInexact({ draft, currency }: Stage, inexact: Inexact[]): Promise<void> {
  for (const { kind, ids } of inexact) {
    for (let start = 0; start < ids.length; start += BATCH) {
      for (const [id, record] of await draft.get(kind, ids.slice(start, start + BATCH))) {
        if (isExact(kind, record)) continue;
        throw badInput({}, { code: "amount_inexact", kind, id, currency, limit: decimalsOf(currency) });
      }
    }
  }
}

export function isExact<Kind extends RecordKind>(kind: Kind, record: Records[Kind]): boolean {
  let exact = true;
  WITH_AMOUNTS[kind](record, (amount) => {
    exact &&= Number.isInteger(amount) && amount <= MAX_AMOUNT;
    return amount;
  });
  return exact;
}

function idOf(record: Records[RecordKind]): string {
  return "sku" in record ? record.sku : record.id;
}
