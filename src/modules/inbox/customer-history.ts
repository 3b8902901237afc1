// What a customer has already had back, for staff who decide on another request of theirs.
import { isoOrNull } from "../../base/time.ts";
import { entriesOf } from "../../db/ledger.ts";
import type { Desk } from "../../desk/desk.ts";
import { type Ground, inForce, type LedgerEntry } from "../../shop/entry.ts";
import { refundedOutside } from "../../shop/ledger.ts";
import { type Money, sum, toDecimal } from "../../shop/money.ts";
import { isBookedBy } from "../../shop/staff/standing.ts";

const LISTED = 5;
/** The shop's own refunds are on orders and not in the ledger. They are looked for among this many of the latest. */
const ORDERS_READ = 50;

type Remedy = Money & { kind: "refund" | "replacement"; ground?: Ground; orderId: string | null; at: number | null };

export async function earlierRemedies({ store: { data, database }, now }: Desk, customer: string) {
  const entries = (await entriesOf(database.sql, "customer_id", [customer])).filter(({ state }) => state !== "failed");
  const inFiles = (await data.ordersOf(customer, now(), ORDERS_READ)).map(
    (order): Remedy => ({
      kind: "refund",
      orderId: order.id,
      amount: refundedOutside(order),
      currency: order.currency,
      at: null,
    }),
  );
  const all = [...remediesIn(entries).toReversed(), ...inFiles.filter(({ amount }) => amount > 0)];
  const shopCurrency = await data.currency();
  const items = all.slice(0, LISTED).map(({ kind, ground = null, orderId, amount, currency = shopCurrency, at }) => {
    return { kind, ground, order_id: orderId, amount: toDecimal(amount, currency), currency, at: isoOrNull(at) };
  });
  return { items, count: all.length };
}

/** A claim's money is in refunds of the same commit, so those are given its ground. */
function remediesIn(entries: readonly LedgerEntry[]): Remedy[] {
  const claims = inForce({ entries }, "claim");
  return entries.flatMap((entry): Remedy[] => {
    const { orderId, currency, at } = entry;
    if (entry.kind === "refund") {
      const { ground } = claims.find((claim) => isBookedBy(entry, claim.id)) ?? {};
      return [{ kind: "refund", ground, amount: entry.refunded, orderId, currency, at }];
    }
    if (entry.remedy !== "replace" || !claims.includes(entry)) return [];
    const amount = sum(entry.goods.map(({ value = 0 }) => value));
    return [{ kind: "replacement", ground: entry.ground, amount, orderId, currency, at }];
  });
}
