// What Guichet reads from the platform.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Bench, Case } from "../bench.ts";
import { buy, buyKnown, lookUp, mirrored, type Purchase, plainStatus, viewsOf } from "../customer.ts";
import { PASS } from "../proxy.ts";
import { expectThat, Skip } from "../verdict.ts";

export const SYNC_CASES: Record<string, Case> = {
  async "the first sync brings an order with its amounts, its customer and its products"(bench) {
    const purchase = await buyKnown(bench, "unshipped");
    const { truth, ours, sides } = await viewsOf(bench, purchase);
    expectThat(ours, "the first sync to bring the order", sides);
    const { customer, products } = await recordsOf(bench, purchase);
    const { currency = await bench.desk.store.data.currency(), total, shipping, paid, refunded } = ours;
    const skus = [...new Set(truth.lines.map(({ sku }) => sku))].sort();
    const pairs = {
      currency: [truth.currency, currency],
      total: [truth.total, total],
      shipping: [truth.shipping, shipping],
      "amount paid": [truth.total, paid],
      "amount refunded": [truth.paidBack, refunded],
      lines: [linesIn(truth), linesIn(ours)],
      street: [truth.street, ours.address?.line1],
      customer: [purchase.customer, customer?.id],
      products: [skus, products.map(({ sku }) => sku)],
    };
    for (const [what, [theirs, mine]] of Object.entries(pairs)) {
      const shown = { platform: JSON.stringify(theirs), guichet: JSON.stringify(mine) ?? "none" };
      expectThat(isDeepStrictEqual(theirs, mine), `the same ${what} for the order ${purchase.order.number}`, shown);
    }
    return `on the order ${purchase.order.number}`;
  },

  async "a second sync changes nothing"(bench) {
    const purchase = await buyKnown(bench, "shipped");
    await sleep(bench.lagMs);
    await bench.sync();
    const read = async () => ({ ...(await viewsOf(bench, purchase)), ...(await recordsOf(bench, purchase)) });
    const first = await read();
    for (const extent of ["changes", "all"] as const) {
      await bench.sync({ extent });
      const second = await read();
      for (const part of ["truth", "ours", "customer", "products"] as const) {
        const change = `${JSON.stringify(first[part])} to become ${JSON.stringify(second[part])}`;
        expectThat(isDeepStrictEqual(first[part], second[part]), `no sync to cause ${change}`, second.sides);
      }
    }
    return "with a sync of the changes, and one of every record";
  },

  async "a later sync brings a change and a new order"(bench) {
    const shipped = await buyKnown(bench, "unshipped");
    await bench.harness.ship(shipped.order);
    const added = await buy(bench);
    await bench.eventually(async () => {
      await bench.sync();
      const [first, second] = [await viewsOf(bench, shipped), await viewsOf(bench, added)];
      expectThat(first.ours && plainStatus(first.ours.status) === "shipped", "a sync to bring a shipment", first.sides);
      expectThat(second.ours, "a sync to bring a new order", second.sides);
    });
    return `on the orders ${shipped.order.number} and ${added.order.number}`;
  },

  async "a sync misses no order, though orders change between its pages"(bench) {
    const { harness, proxy } = bench;
    if (harness.pageSize === undefined) throw new Skip("the harness has no pageSize");
    const purchases: Purchase[] = [];
    while (purchases.length <= harness.pageSize) purchases.push(await buy(bench));
    await sleep(bench.lagMs);

    // In a list that goes by the time of change, this moves an order from a page that has been read to the end.
    const unshipped = new Set(purchases);
    async function shipOneThatIsRead(): Promise<void> {
      for (const purchase of unshipped) {
        if (!(await mirrored(bench, purchase))) continue;
        unshipped.delete(purchase);
        return void (await harness.ship(purchase.order));
      }
    }
    let pages = 0;
    await bench.sync({
      onProgress({ kind }) {
        if (kind !== "orders") return;
        pages++;
        proxy.intercept = (forward) => {
          proxy.intercept = PASS;
          return shipOneThatIsRead().then(forward);
        };
      },
    });
    for (const purchase of purchases) {
      if (await mirrored(bench, purchase)) continue;
      expectThat(false, `all of ${purchases.length} new orders after one sync`, (await viewsOf(bench, purchase)).sides);
    }
    if (pages < 2) throw new Skip(`${purchases.length} new orders came in one page, so pageSize is too small`);
    return `with ${purchases.length} new orders, in ${pages} pages`;
  },

  async "a look-up sees the present state, with no sync"(bench) {
    const purchase = await buyKnown(bench, "unshipped");
    await bench.harness.ship(purchase.order);
    await bench.eventually(async () => {
      const outcome = await lookUp(bench, purchase);
      const isShipped = outcome.status === "ok" && plainStatus(Object(outcome.output).status) === "shipped";
      expectThat(isShipped, "a look-up to see the shipment", (await viewsOf(bench, purchase)).sides);
    });
    return `on the order ${purchase.order.number}`;
  },

  async "someone else's order is no order"(bench) {
    const [asker, owner] = bench.harness.customers;
    await buyKnown(bench, "unshipped");
    const theirs = await buy(bench, owner);
    async function expectNoOrder(when: string): Promise<void> {
      const outcome = await lookUp(bench, { ...theirs, customer: asker });
      expectThat("code" in outcome && outcome.code === "order_not_found", `${asker} to find no order ${when}`, {
        platform: `the order ${theirs.order.number} as ${owner}'s`,
        guichet: JSON.stringify(outcome),
      });
    }
    await expectNoOrder("before a sync");
    await bench.eventually(async () => {
      await bench.sync();
      await expectNoOrder("after a sync");
      const { ours, sides } = await viewsOf(bench, theirs);
      expectThat(ours, `${owner} to find their own order`, sides);
    });
    return "before and after a sync has brought it";
  },
};

async function recordsOf(bench: Bench, purchase: Purchase) {
  const { data } = bench.desk.store;
  const skus = (await mirrored(bench, purchase))?.lines.flatMap(({ sku }) => sku ?? []) ?? [];
  const products = (await data.products(skus)).sort((a, b) => (a.sku < b.sku ? -1 : 1));
  return { customer: await data.customer(purchase.customer), products };
}

function linesIn({ lines }: { lines: { sku: string | null; quantity: number; cost: number | null }[] }): string[] {
  return lines.map(({ sku, quantity, cost }) => `${quantity} of ${sku} for ${cost}`).sort();
}
