import { call } from "guichet/testing";
import { expect, onTestFinished } from "vitest";
import { importLive } from "../../../src/import/import.ts";
import { shopifyConnector } from "../../../src/modules/shopify/connector.ts";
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

export function connectorOn(store, options) {
  const importRecords = (records) => importLive(store, "Shopify", records);
  return shopifyConnector({ ...APP, store, importRecords, unpaidDays: 7, ...options });
}

/** A desk that has synced the small shop over HTTP. `prepare` changes that first. */
export async function shopifyDesk({ prepare = (_shop) => {}, ...options } = {}) {
  const clock = runningClock();
  const shop = smallShop(clock.now);
  const { shopify, alice } = shop;
  prepare(shop);
  const url = await shopify.listen();
  const liveShopOn = (store) => connectorOn(store, { url, now: clock.now });
  const server = await testDesk({ file: { products: [] }, clock, liveShopOn, ...options });
  const { desk } = server;
  await desk.live.catchUp({ extent: "changes" });
  await desk.live.shop.subscribe(server.origin);
  shopify.events.length = 0;

  async function later(ms = 0) {
    clock.advance(ms);
    await desk.outbox.drain();
    await desk.errands.idle();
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
      await desk.errands.idle();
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
    catchUp: () => desk.live.catchUp({ extent: "changes" }).then(() => desk.errands.idle()),
    order: async (id) => (await server.books()).order(id),
    tasks: async () => (await desk.shop.tasks()).items,
    async answer(kind, choice) {
      const [task] = (await desk.shop.tasks({ kind })).items;
      await desk.shop.completeTask(task.id, { staff: "Sam", choice });
      await desk.errands.idle();
    },
  };
}
