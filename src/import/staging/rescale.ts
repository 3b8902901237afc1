// Amounts are stored in minor units, so a currency with another number of decimals changes every one of them.
import { type Currency, decimalsOf, MAX_AMOUNT } from "../../shop/money.ts";
import { BATCH } from "../limits.ts";
import type { RecordKind, Records } from "../mirror.ts";
import { badInput, quote } from "../report.ts";
import type { Stage } from "./stage.ts";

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

/** Rewrites the draft so that every amount keeps its figures: 400.00 in euros becomes 400 in yen. */
export async function rescale({ draft, currency }: Stage, previous: Currency): Promise<Inexact[]> {
  if (decimalsOf(currency) === decimalsOf(previous)) return [];
  const convert: Convert = (amount) => (amount * 10 ** decimalsOf(currency)) / 10 ** decimalsOf(previous);

  async function rescaleAll<Kind extends RecordKind>(kind: Kind): Promise<Inexact> {
    const ids: string[] = [];
    for await (const page of draft.all(kind)) {
      const records = page.map((record) => WITH_AMOUNTS[kind](record, convert));
      ids.push(...records.filter((record) => !isExact(kind, record)).map(idOf));
      await draft.put(kind, records);
    }
    return { kind, ids };
  }
  return [await rescaleAll("customers"), await rescaleAll("products"), await rescaleAll("orders")];
}

/** Called once the files are staged, since they may have given those records new amounts. */
export async function refuseInexact({ draft, currency }: Stage, inexact: Inexact[]): Promise<void> {
  for (const { kind, ids } of inexact) {
    for (let start = 0; start < ids.length; start += BATCH) {
      for (const [id, record] of await draft.get(kind, ids.slice(start, start + BATCH))) {
        if (isExact(kind, record)) continue;
        const problem = `${quote(id)} has an amount that ${currency}, with ${decimalsOf(currency)} decimals, cannot hold`;
        throw badInput(`the shop's ${kind}`, `${problem}: give it a new one in the same import`);
      }
    }
  }
}

function isExact<Kind extends RecordKind>(kind: Kind, record: Records[Kind]): boolean {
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
