import { call } from "guichet/testing";
import { expect, onTestFinished } from "vitest";
import { connectToShopify } from "../../../src/modules/shopify/connection.ts";
import { shopifyModule } from "../../../src/modules/shopify/module.ts";
import { subscribe } from "../../../src/modules/shopify/setup.ts";
import { sync } from "../../../src/modules/shopify/sync/listings.ts";
import { REFRESH_JOB } from "../../../src/modules/shopify/sync/refresh.ts";
import { runningClock, testDesk } from "../server.ts";
import { numberOf } from "./books.ts";
import { APP, ShopifyDouble } from "./double.ts";

/** Alice has #1001, delivered, for 48.00, and #1002, not shipped, for 18.00. Bob has #1003, delivered. */
export function smallShop(now?) {
  const shopify = new ShopifyDouble(now);
  onTestFinished(() => expect(shopify.invalid).toEqual([]));
  const [alice, bob] = [shopify.addCustomer("Alice"), shopify.addCustomer("Bob")];
  shopify.addProduct("Coffee", [{ sku: "COFFEE", price: 18_00, stock: 100 }]);
  shopify.addProduct("Mug", [
    { sku: "MUG-S", price: 9_00, stock: 10, size: "S" },
    { sku: "MUG-L", price: 12_00, stock: 10, size: "L" },
  ]);
  const coffee = { variant: shopify.variant("COFFEE") };
  const deliver = (...order) => shopify.ship(shopify.addOrder(...order), { isDelivered: true });
  const delivered = deliver(alice, [{ ...coffee, quantity: 2 }, { variant: shopify.variant("MUG-L") }]);
  const unshipped = shopify.addOrder(alice, [coffee]);
  const bobs = deliver(bob, [coffee]);
  shopify.events.length = 0;
  return { shopify, alice, bob, coffee, delivered, unshipped, bobs, deliver };
}

export function connectionOn(store, options) {
  return connectToShopify({ ...APP, store, ...options });
}

/** The real module, with a second connection through which a test syncs and refreshes. */
export function shopifyOn(store, options) {
  const module = shopifyModule({ ...APP, store, unpaidDays: 7, ...options });
  return { ...module, connection: connectionOn(store, options) };
}

const shopifyIn = (desk) => desk.modules.find(({ name }) => name === "shopify");

export const syncShopify = (desk, run) => sync(shopifyIn(desk).connection, desk, run);

/** As the job does that a webhook queues. */
export const refreshRecord = (desk, id) => shopifyIn(desk).jobs[REFRESH_JOB]({ payload: id }, desk);

/** A desk that has synced the small shop over HTTP. `prepare` changes that first. */
export async function shopifyDesk({ prepare = (_shop) => {}, ...options } = {}) {
  const clock = runningClock();
  const shop = smallShop(clock.now);
  const { shopify, alice } = shop;
  prepare(shop);
  const url = await shopify.listen();
  const modulesOn = (store) => [shopifyOn(store, { url, now: clock.now })];
  const server = await testDesk({ file: { products: [] }, clock, modulesOn, ...options });
  const { desk } = server;
  await syncShopify(desk, { extent: "changes" });
  await subscribe(shopifyIn(desk).connection, server.origin);
  shopify.events.length = 0;

  async function later(ms = 0) {
    clock.advance(ms);
    await desk.outbox.drain();
    await desk.outbox.idle();
  }

  async function propose(tool, args, ...more) {
    const chat = await server.talk(String(numberOf(alice)));
    return { chat, turn: await chat.send("Please", call(tool, args), ...more) };
  }

  return {
    ...server,
    ...shop,
    later,
    propose,
    /** Has Alice confirm an action, and waits for the first try of what follows. */
    async act(tool, args, meanwhile = () => {}) {
      const { chat, turn: recap } = await propose(tool, args);
      await meanwhile();
      const turn = await chat.confirm(recap);
      await desk.outbox.idle();
      const view = () => desk.shop.conversation(chat.id).transcript();
      /** The last word of each notice's key: "done", "failed" and so on. */
      const news = async () => (await view()).messages.flatMap(({ notice }) => notice?.split(" ").at(-1) ?? []);
      return { chat, turn, news };
    },
    /** What a tool gives the model, or the code with which it refuses. */
    async outcomeOf(tool, args) {
      let outcome;
      const chat = await desk.shop.open({ user: String(numberOf(alice)) });
      const playedBy = async (turn) => {
        outcome = await turn.call(tool, args);
      };
      await chat.send("Please", { playedBy });
      return outcome.output ?? outcome.code ?? outcome.status;
    },
    /** Shopify ends its jobs and sends its webhooks, and the desk acts on them. */
    async settle() {
      shopify.catchUp();
      await shopify.sendWebhooks();
      await later(2_000);
    },
    catchUp: () => syncShopify(desk, { extent: "changes" }).then(() => desk.outbox.idle()),
    order: async (id) => (await server.books()).order(id),
    tasks: async () => (await desk.shop.tasks()).items,
    async answer(kind, choice) {
      const [task] = (await desk.shop.tasks({ kind })).items;
      await desk.shop.completeTask(task.id, { staff: "Sam", choice });
      await desk.outbox.idle();
    },
  };
}
