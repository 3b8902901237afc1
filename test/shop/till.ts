// What really changes hands when staff do their tasks, valued from the price list alone.
import { expect } from "vitest";
import { PRICES } from "./support.ts";

export const cents = (amount) => Math.round(Number(amount) * 100);
const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);
const unitsIn = (goods) => goods.flatMap(({ sku, quantity }) => Array(quantity).fill(sku));
const replacementsIn = (goods) => goods.flatMap((it) => (it.replacement ? { ...it, ...it.replacement } : []));
const worth = (skus) => total(skus.map((sku) => cents(PRICES[sku])));
const countOf = (sku, skus) => skus.filter((it) => it === sku).length;

/** The lists hold one SKU for each unit. */
const newAccount = (paid = 0) => ({
  in: paid,
  out: 0,
  fees: 0,
  sentBack: [],
  /** Counted apart, since only a withdrawal can take back a free replacement. */
  withdrawn: [],
  sentInExchange: [],
  sentFree: [],
  wasTooLate: false,
  wasTurnedDown: false,
});

export class Till {
  #file;
  #accounts;
  #restocked = [];

  constructor(file) {
    this.#file = file;
    this.#accounts = new Map(file.orders.map(({ id, paid }) => [id, newAccount(cents(paid))]));
  }

  #of(id) {
    if (!this.#accounts.has(id)) this.#accounts.set(id, newAccount());
    return this.#accounts.get(id);
  }

  /** Staff do what the task says. Of a return, they may have `accepted` only one unit. */
  carryOut({ kind, orderId, amount, summary }, { choice, accepted, entry }) {
    const account = this.#of(orderId);
    if (choice === "paid") account.in += cents(amount);
    if (kind === "pay_refund") account.out += cents(amount);
    if (choice === "too_late" && entry.kind !== "address_change") account.wasTooLate = true;
    if (kind === "ship_replacement" && choice === "shipped") account.sentFree.push(...unitsIn(entry.goods));
    if (choice === "refused" || accepted) account.wasTurnedDown = true;
    if (kind !== "receive_return" || choice === "refused") return;

    const goods = accepted ? [{ ...entry.goods[0], quantity: 1 }] : entry.goods;
    const [old, next] = [goods, replacementsIn(goods)].map(unitsIn);
    account[entry.ground === "withdrawal" ? "withdrawn" : "sentBack"].push(...old);
    account.sentInExchange.push(...next);
    account.fees += entry.fee ?? 0;
    if (choice === "restocked") this.#restocked.push(...old);
    // Staff collect no more than the customer agreed to.
    if (summary.includes("Collect")) account.in += Math.min(cents(amount), worth(next) - worth(old) + entry.fee);
  }

  checkCash() {
    for (const [id, account] of this.#accounts) expect(account.out, id).toBeLessThanOrEqual(account.in);
  }

  /** Once every task is done. `books` is the shop's export. */
  audit(books) {
    const entriesOf = ({ id }) => books.ledger.filter(({ order_id, state }) => order_id === id && state !== "failed");
    for (const order of books.orders) this.#auditOrder(order, entriesOf(order));
    for (const { sku, stock, oversold = 0 } of books.products) {
      const taken = total(books.orders.map((order) => this.#takenFor(order, sku, entriesOf(order))));
      const opening = this.#file.products.find((it) => it.sku === sku).stock;
      expect(stock - oversold, `stock of ${sku}`).toBe(opening - taken + countOf(sku, this.#restocked));
    }
    const wasTooLate = [...this.#accounts.values()].some((it) => it.wasTooLate);
    if (!wasTooLate) expect(books.products.filter((product) => product.oversold)).toEqual([]);
  }

  #auditOrder({ id, status, paid, refunded, lines, shipping }, entries) {
    const { sentBack, withdrawn, sentInExchange, sentFree, fees, ...account } = this.#of(id);
    expect([cents(paid), cents(refunded)], id).toEqual([account.in, account.out]);
    const claims = entries.filter(({ kind, remedy }) => kind === "claim" && remedy === "refund");
    const writtenOff = unitsIn(claims.flatMap(({ goods }) => goods));
    const bought = status === "cancelled" ? [] : unitsIn(lines);

    const freeKept = [];
    for (const sku of Object.keys(PRICES)) {
      const left = countOf(sku, bought) - countOf(sku, [...sentBack, ...writtenOff]);
      const [replaced, taken] = [sentFree, withdrawn].map((skus) => countOf(sku, skus));
      expect(Math.max(replaced, taken), `units of ${sku} on ${id} with a second remedy`).toBeLessThanOrEqual(left);
      freeKept.push(...Array(Math.min(replaced, left - taken)).fill(sku));
    }
    const moneyKept = account.in - account.out;
    expect(moneyKept, `money back and free goods on ${id}`).toBeGreaterThanOrEqual(worth(freeKept));

    // Without a gesture, or a refund that staff paid before they knew that the parcel had left, it comes out even.
    const isForNoGoods = ({ kind, reason }) => kind === "refund" && reason === "a gesture";
    if (account.wasTooLate || entries.some(isForNoGoods)) return;
    const goodsKept = worth([...bought, ...sentInExchange]) - worth([...sentBack, ...withdrawn, ...writtenOff]);
    const withDelivery = goodsKept + fees + cents(shipping);
    // Delivery is promised with the last unit, before staff can turn an earlier one down.
    const mayHaveDelivery = goodsKept === 0 || account.wasTurnedDown;
    const fair = mayHaveDelivery && sentInExchange.length === 0 ? [withDelivery, goodsKept + fees] : [withDelivery];
    expect(fair, `money kept on ${id}`).toContain(moneyKept);
  }

  /** Guichet gives back only the stock that it took. The rest is for the shop's own system to give back. */
  #takenFor({ id, status, lines }, sku, entries) {
    const { sentInExchange, sentFree } = this.#of(id);
    const reversed = entries.flatMap(({ kind, settles }) => (kind === "reversal" ? settles : []));
    const changes = entries.filter((it) => it.kind === "item_change" && !reversed.includes(it.id));
    const count = (goods) => countOf(sku, unitsIn(goods));
    let taken = 0;
    for (const { goods } of changes) {
      const added = goods.filter(({ change }) => change === "added");
      const givenUp = goods.filter((it) => !added.includes(it));
      taken = Math.max(0, taken - count(givenUp)) + count([...added, ...replacementsIn(goods)]);
    }
    const isFromChat = !this.#file.orders.some((it) => it.id === id);
    const forOrder = isFromChat ? count(lines) : taken;
    return (status === "cancelled" ? 0 : forOrder) + countOf(sku, [...sentInExchange, ...sentFree]);
  }
}
