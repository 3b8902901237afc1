// Single records are read again when a webhook names them, and whenever a tool is about to rely on them.

import { z } from "zod";
import { serialQueue } from "../../../base/queues.ts";
import type { NewJob } from "../../../db/queue/queue.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { JobHandler } from "../../../desk/job-handler.ts";
import { applyUpdates } from "../../../desk/tasks/updates.ts";
import { type Hook, refuse } from "../../../runtime/index.ts";
import type { ShopData } from "../../../shop/data.ts";
import type { Product } from "../../../shop/records.ts";
import { type Connection, NAME } from "../connection.ts";
import { gid, isGid, isShopifyCustomer } from "../ids.ts";
import { refreshCustomer } from "./customers.ts";
import { refreshOrder, refreshOwnOrder } from "./orders.ts";
import { familiesOf, refreshProducts, refreshStock } from "./products.ts";

export const REFRESH_JOB = "refresh";

/** One change sends several webhooks. Those that name a record within this time make one job. */
const GATHER_MS = 2_000;
const MAX_READINGS = 4;

type HookCall = Parameters<NonNullable<Hook<ShopData>["before"]>>[0];

export function refreshJob(record: string, now: number): NewJob {
  const dueAt = (Math.floor(now / GATHER_MS) + 1) * GATHER_MS;
  return { id: `${REFRESH_JOB} ${record} ${dueAt}`, kind: REFRESH_JOB, conversation: null, payload: record, dueAt };
}

export function refreshHandler(shopify: Connection): JobHandler<Desk> {
  // Unlike orders, products and customers have no version in the mirror, so one reading must not overtake another.
  const inTurn = serialQueue();
  return async ({ payload }, desk) => {
    const id = z.string().parse(payload);
    if (isGid("Order", id)) await applyUpdates(NAME, (await refreshOrder(shopify, id)).updates, desk);
    else if (isGid("Customer", id)) await inTurn(() => refreshCustomer(shopify, id));
    else await inTurn(() => (isGid("Product", id) ? refreshProducts(shopify, [id]) : refreshStock(shopify, id)));
  };
}

/** No action is proposed on what Shopify could not confirm, but a look-up makes do with the mirror. */
export function refreshHook(shopify: Connection, desk: () => Desk): Hook<ShopData> {
  return {
    async before(call) {
      // The commit stage is left out because it runs inside a transaction.
      if (call.stage !== "propose" && call.stage !== "read") return undefined;
      try {
        await refreshTouched(shopify, call, desk());
        return undefined;
      } catch (error) {
        desk().onError(error, { conversation: "", source: NAME });
        return call.stage === "propose"
          ? refuse("shop_unreachable", call.language.phrases.shop.shopUnreachable)
          : undefined;
      }
    },
  };
}

/** What is read can change what the call touches, as when a product's name turns out to be another's by now. */
async function refreshTouched(shopify: Connection, { touches, user, data, now }: HookCall, desk: Desk): Promise<void> {
  if (user === null) return;
  const read = new Set<string>();
  for (let readings = 0; readings < MAX_READINGS; readings++) {
    const unread = (await touches()).filter(({ kind, id }) => !read.has(`${kind} ${id}`));
    if (unread.length === 0) return;
    for (const { kind, id } of unread) read.add(`${kind} ${id}`);

    const idsOf = (wanted: string) => unread.filter(({ kind }) => kind === wanted).map(({ id }) => id);
    for (const typed of idsOf("order")) {
      const known = await data.orderOf(user, typed, now);
      await applyUpdates(NAME, await refreshOwnOrder(shopify, user, typed, known), desk);
    }
    const skus = idsOf("product");
    if (skus.length > 0) await refreshBasket(shopify, user, await data.products(skus));
  }
  throw new Error("the records that this call is about kept changing while they were read");
}

async function refreshBasket(shopify: Connection, customerId: string, products: Product[]): Promise<void> {
  if (isShopifyCustomer(customerId)) await refreshCustomer(shopify, gid("Customer", customerId));
  await refreshProducts(shopify, familiesOf(products));
}
