import { call } from "guichet/testing";
import { onTestFinished } from "vitest";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { runningClock, testDesk } from "./server.ts";
import { demoShop } from "./shop.ts";
import { STRIPE_KEY, StripeDouble, WEBHOOK_SECRET } from "./stripe.ts";

/** The demo shop, with every order but 0103 paid through Stripe. */
export function shopPaidByStripe() {
  const file = demoShop();
  for (const order of file.orders) order.payment_ref = order.id === "0103" ? null : `pi_${order.id}`;
  return file;
}

export async function stripeFor(file, now?) {
  const paid = file.orders.map((order) => [order.payment_ref, Math.round(order.paid * 100)]);
  const stripe = new StripeDouble(Object.fromEntries(paid), now);
  const { url, close } = await stripe.listen();
  onTestFinished(close);
  return { stripe, url };
}

/** A desk that is connected to the double over HTTP. */
export async function stripeDesk({ file = shopPaidByStripe(), ...options } = {}) {
  const clock = runningClock();
  const { stripe, url } = await stripeFor(file, clock.now);
  const connectors = [new StripeConnector({ key: STRIPE_KEY, url, webhookSecret: WEBHOOK_SECRET })];
  const server = await testDesk({ file, clock, connectors, ...options });
  const { desk } = server;

  /** Has the customer confirm an action, and waits for the first try of what follows. */
  async function act(tool, args, customer = "C001") {
    const chat = await server.talk(customer);
    const turn = await chat.confirm(await chat.send("Please", call(tool, args)));
    await desk.outbox.idle();
    return { chat, turn };
  }

  async function deliver(event, how?) {
    const { status } = await server.http("POST", "/v1/webhooks/stripe", stripe.signed(event, how));
    await desk.outbox.idle();
    return status;
  }

  return {
    ...server,
    stripe,
    url,
    act,
    deliver,
    refund: (amount, order_id = "0100") => act("process_refund", { order_id, amount }),
    order: async (id) => (await server.books()).order(id),
    tasks: async () => (await desk.shop.tasks()).items,
    /** What code has told the customer between turns. */
    noticesIn: async (chat) => (await desk.shop.conversation(chat.id).transcript()).messages.filter((it) => it.notice),
    async later(ms) {
      clock.advance(ms);
      await desk.outbox.drain();
      await desk.outbox.idle();
    },
  };
}
