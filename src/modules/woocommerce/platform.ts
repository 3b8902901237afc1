// WooCommerce as a platform. src/platform does the rest.
import { z } from "zod";
import { PlatformError } from "../../platform/error.ts";
import type { Platform } from "../../platform/platform.ts";
import { Api, type Transport } from "./api.ts";
import { cancel, changeAddress } from "./effects/changes.ts";
import { createOrder, replace } from "./effects/new-orders.ts";
import { addNote } from "./effects/note.ts";
import { refund } from "./effects/refund.ts";
import type { Keys } from "./keys.ts";
import { customerFeed } from "./read/customers.ts";
import { refundingGateways } from "./read/gateways.ts";
import { orderFeed, type WooOrder } from "./read/orders.ts";
import { productFeed } from "./read/products.ts";
import type { Shop } from "./read/shop.ts";
import { NAME, type Statuses, TITLE } from "./settings.ts";
import { recordsIn } from "./webhook.ts";

/** The keys and the statuses can change while a server runs, so both are asked for at each use. */
export interface PlatformOptions extends Transport {
  keys(): Keys | undefined;
  statuses(): Statuses;
  warn(warning: string): void;
}

export function woocommercePlatform(options: PlatformOptions): Platform<WooOrder> {
  const { statuses, warn, now = Date.now } = options;

  function keys(): Keys {
    const present = options.keys();
    if (!present) throw new PlatformError("refused", "WooCommerce has been disconnected");
    return present;
  }

  const api = new Api(keys, options);
  let known: { id: string; currency: string } | undefined;
  async function readShop() {
    const { site } = keys();
    const { code } = await api.get("data/currencies/current", z.object({ code: z.string() }));
    known = { id: site, currency: code };
    return known;
  }

  const currency = async () => (known ?? (await readShop())).currency;
  const canRefund = refundingGateways(api, now);
  const shop: Shop = { api, currency, statuses, warn, now, canRefund, missingRoutes: new Map() };
  return {
    name: NAME,
    title: TITLE,
    shop: readShop,
    products: productFeed(shop),
    customers: customerFeed(shop),
    orders: orderFeed(shop),
    webhook: (request) => recordsIn(request, keys().webhookSecret),
    refund: (order, asked) => refund(api, order, asked),
    cancel: (order) => cancel(api, order),
    changeAddress: (order, address) => changeAddress(api, order, address),
    replace: (order, replacement) => replace(shop, order, replacement),
    createOrder: (order) => createOrder(shop, order),
    addNote: (ref, note) => addNote(api, ref, note),
  };
}
