import { call } from "guichet/testing";
import { expect, onTestFinished } from "vitest";
import { connectedModule } from "../../../src/modules/woocommerce/connected.ts";
import { woocommerceModule } from "../../../src/modules/woocommerce/module.ts";
import { woocommercePlatform } from "../../../src/modules/woocommerce/platform.ts";
import { runningClock, SECRET, testDesk } from "../server.ts";
import { KEY, WooCommerceDouble } from "./double.ts";

/** Sign a webhook for `woocommerceOn` or `platformOn` with `shop.signed(event, WEBHOOK_SECRET)`. */
export const WEBHOOK_SECRET = "3c".repeat(32);

/** `url` is the double's. A throttled sync does not wait. */
function connectedTo({ url = "https://grain.example", statuses = {}, ...transport }) {
  const keys = { ...KEY, site: url, webhookSecret: WEBHOOK_SECRET, deskUrl: "https://help.grain.example" };
  return { wait: async () => {}, ...transport, keys: () => keys, statuses: () => statuses };
}

/** The real module, already connected: `woocommerceOn(store, { fetch: shop.fetch, now, url: shop.url })`. */
export const woocommerceOn = (_store, options) => connectedModule(connectedTo(options));

/** The real `Platform` alone, from the same options. */
export const platformOn = ({ warn = (_warning) => {}, ...options }) =>
  woocommercePlatform({ ...connectedTo(options), warn });

/** Alice has 1001, completed, for 48.00, and 1002, not shipped, for 18.00. Bob has 1003, completed. */
export function smallShop(now?, settings = {}) {
  const shop = Object.assign(new WooCommerceDouble(now), settings);
  onTestFinished(() => expect(shop.invalid).toEqual([]));
  const [alice, bob] = [shop.addCustomer("Alice"), shop.addCustomer("Bob")];
  const coffee = { product: shop.addProduct("Coffee", { sku: "COFFEE", price: 18_00, stock: 100 }) };
  const variations = [
    { sku: "MUG-S", price: 9_00, stock: 10, options: { Size: "S" } },
    { sku: "MUG-L", price: 12_00, stock: 10, options: { Size: "L" } },
  ];
  shop.addProduct("Mug", { variations });
  const shipped = shop.ship(shop.addOrder(alice, [{ ...coffee, quantity: 2 }, { product: shop.product("MUG-L") }]));
  const unshipped = shop.addOrder(alice, [coffee]);
  const bobs = shop.ship(shop.addOrder(bob, [coffee]));
  return { shop, alice, bob, coffee, shipped, unshipped, bobs };
}

/** The module as a server has it, which is connected once keys are stored. */
export const unconnectedOn = (store, options) =>
  woocommerceModule({ store, secret: SECRET, statuses: {}, wait: async () => {}, ...options });

export const keysFor = (shop) => ({
  site: shop.url,
  consumer_key: KEY.consumerKey,
  consumer_secret: KEY.consumerSecret,
});

export const syncWooCommerce = (desk, request = {}) =>
  desk.modules.find(({ name }) => name === "woocommerce").sync(desk, { extent: "changes", ...request });

/** A server that the console has connected to the small shop, and that has synced it. `prepare` changes that first. */
export async function woocommerceDesk({ settings = {}, prepare = (_shop) => {}, connects = true, ...options } = {}) {
  const clock = runningClock();
  const small = smallShop(clock.now, settings);
  const { shop, alice } = small;
  prepare(small);
  const modulesOn = (store) => [unconnectedOn(store, { fetch: shop.fetch, now: clock.now })];
  const server = await testDesk({ file: { products: [] }, clock, modulesOn, ...options });
  const { desk } = server;
  const connect = async (given = {}) =>
    (await server.admin("PUT", "/woocommerce", { ...keysFor(shop), ...given })).json;
  const catchUp = (request?) => syncWooCommerce(desk, request).then(() => desk.outbox.idle());
  if (connects) {
    expect((await connect()).obstacle).toBeNull();
    await catchUp();
  }
  shop.events.length = 0;

  async function later(ms = 0) {
    clock.advance(ms);
    await desk.outbox.drain();
    await desk.outbox.idle();
  }

  async function propose(tool, args) {
    const chat = await server.talk(String(alice.id));
    return { chat, turn: await chat.send("Please", call(tool, args), "Sorry.") };
  }

  return {
    ...server,
    ...small,
    connect,
    catchUp,
    later,
    propose,
    /** Has Alice confirm an action, and waits for the first try of what follows. */
    async act(tool, args, meanwhile = () => {}) {
      const chat = await server.talk(String(alice.id));
      const recap = await chat.send("Please", call(tool, args));
      expect(recap.proposal, JSON.stringify(recap)).not.toBeNull();
      await meanwhile();
      await chat.confirm(recap);
      await desk.outbox.idle();
      return chat;
    },
    /** WooCommerce ends what is under way and sends its webhooks, and the desk acts on them. */
    async settle() {
      shop.catchUp();
      await shop.sendWebhooks();
      await later(2_000);
    },
    order: async (id) => (await server.books()).order(id),
    tasks: async () => (await desk.shop.tasks()).items,
  };
}
