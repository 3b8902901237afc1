// Reading single records again.

import { z } from "zod";
import { serialQueue } from "../../../base/queues.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { JobHandler } from "../../../desk/job-handler.ts";
import { applyUpdates } from "../../../desk/tasks/updates.ts";
import type { Refresher } from "../../../platform/sync/refresh.ts";
import { type Connection, NAME } from "../connection.ts";
import { gid, isGid, isShopifyCustomer } from "../ids.ts";
import { refreshCustomer } from "./customers.ts";
import { refreshOrder, refreshOwnOrder } from "./orders.ts";
import { familiesOf, refreshProducts, refreshStock } from "./products.ts";

export const REFRESH_JOB = "refresh";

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

export function refresherOf(shopify: Connection): Refresher {
  return {
    order: (customerId, typed, known) => refreshOwnOrder(shopify, customerId, typed, known),
    async basket(customerId, products) {
      if (isShopifyCustomer(customerId)) await refreshCustomer(shopify, gid("Customer", customerId));
      await refreshProducts(shopify, familiesOf(products));
    },
  };
}
