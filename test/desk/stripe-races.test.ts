// Unlucky orders of events around a refund or a payment.
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { receiveWebhook } from "../../src/desk/tasks/updates.ts";
import { resolveConversation } from "../../src/modules/inbox/conversations.ts";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { latch } from "../support/bank.ts";
import { deskOn } from "../support/desk.ts";
import { DAY, MINUTE } from "../support/shop.ts";
import { STRIPE_KEY, WEBHOOK_SECRET } from "../support/stripe.ts";
import { stripeDesk } from "../support/stripe-desk.ts";

/** A refund of 40.00 that Stripe answered with a 500, and that is now with staff. */
async function unknownRefund() {
  const server = await stripeDesk();
  server.stripe.fault = ({ method }) => (method === "POST" ? "error_then_done" : undefined);
  const { chat } = await server.refund(40);
  await server.later(DAY);
  const [task] = await server.tasks();
  const answer = (choice) => server.desk.shop.completeTask(task.id, { staff: "Sam", choice });
  return { ...server, chat, task, answer };
}

function failAtStripe(stripe) {
  stripe.catchUp();
  stripe.fail(stripe.refunds[0]);
  return stripe.events.at(-1);
}

test("a refund that staff paid another way is not handed to them again when word of its failure comes late", async () => {
  const { stripe, answer, deliver, tasks, order, noticesIn, chat, later } = await unknownRefund();
  const failure = failAtStripe(stripe);
  await answer("paid_back");
  const told = await noticesIn(chat);
  await deliver(failure);
  await later(MINUTE);
  expect([await tasks(), (await order("0100")).refunded, await noticesIn(chat)]).toEqual([[], "40.00", told]);
});

test("a task that staff may be working on stays the same task when its refund fails", async () => {
  const { stripe, task, answer, deliver, tasks } = await unknownRefund();
  await deliver(failAtStripe(stripe));
  expect(await tasks()).toMatchObject([{ id: task.id, choices: [{ id: "paid_back" }, { id: "dropped" }] }]);
  await expect(answer("found")).rejects.toMatchObject({ code: "bad_input" });
});

test("a refund that staff found at Stripe is told as paid, and comes back to them if it fails", async () => {
  const { stripe, answer, deliver, tasks, order, later, noticesIn, chat } = await unknownRefund();
  await answer("found");
  await later(1_000);
  expect([(await order("0100")).refunded, (await noticesIn(chat)).length]).toEqual(["40.00", 2]);
  await deliver(failAtStripe(stripe));
  expect(await tasks()).toMatchObject([{ kind: "settle_refund", amount: "40.00" }]);
});

test("if Stripe completes a refund that staff have paid another way, a ticket tells them", async () => {
  const { stripe, answer, deliver, desk, chat, books } = await unknownRefund();
  await answer("paid_back");
  await resolveConversation(desk, chat.id, "Sam");
  stripe.catchUp();
  await deliver(stripe.events[0]);
  expect((await books()).tickets.filter(({ status }) => status === "open")).toHaveLength(1);
});

/** A desk whose store's `method` goes through `hook.around`, as a second server's. */
async function deskWithHook(method) {
  const hook = { around: (real, ...args) => real(...args) };
  const server = await stripeDesk();
  const watchStore = (store) => ({ ...store, [method]: (...args) => hook.around(store[method], ...args) });
  const connectors = [new StripeConnector({ key: STRIPE_KEY, url: server.url, webhookSecret: WEBHOOK_SECRET })];
  return { ...server, hook, hooked: await deskOn(server.store, { now: server.clock.now, connectors, watchStore }) };
}

const webhookOf = (stripe, event) => {
  const { body, headers } = stripe.signed(event);
  return { body, headers: new Headers(headers) };
};

test("staff's answer reaches the customer even if the server fails just after booking it", async () => {
  const { refund, tasks, hook, hooked, noticesIn, later } = await deskWithHook("exclusive");
  const { chat } = await refund(5, "0103");
  hook.around = (real, id, work) => (id === chat.id ? Promise.reject(new Error("down")) : real(id, work));
  await expect(hooked.shop.completeTask((await tasks())[0].id, { staff: "Sam" })).rejects.toThrow("down");
  expect([await tasks(), await noticesIn(chat)]).toEqual([[], []]);
  await later(MINUTE);
  expect(await noticesIn(chat)).toHaveLength(1);
});

test("a slow server does not call a refund paid after another has said that it failed", async () => {
  const { refund, stripe, hook, hooked, deliver, noticesIn } = await deskWithHook("exclusive");
  stripe.fault = () => "pending";
  const { chat } = await refund(40);
  stripe.succeed(stripe.refunds[0]);
  hook.around = (real, ...args) => deliver(failAtStripe(stripe)).then(() => real(...args));
  await receiveWebhook("stripe", webhookOf(stripe, stripe.events[1]), hooked);
  expect(await noticesIn(chat)).toMatchObject([{ notice: expect.stringMatching(/ failed$/) }]);
});

test("a ticket that could not be stored is opened at the next try", async () => {
  const { refund, stripe, hook, hooked, books, later } = await deskWithHook("transaction");
  await refund(40);
  hook.around = (real, locks, work) =>
    locks.includes("user:C001") ? Promise.reject(new Error("down")) : real(locks, work);
  await receiveWebhook("stripe", webhookOf(stripe, failAtStripe(stripe)), hooked).catch(() => {});
  hook.around = (real, ...args) => real(...args);
  await later(MINUTE);
  expect((await books()).tickets).toHaveLength(1);
});

test("a payment at a link is found after Stripe has been out of reach for days", async () => {
  const { act, stripe, later, order } = await stripeDesk();
  await act("create_order", { items: [{ sku: "CAFE-1KG", quantity: 3 }] });
  stripe.pay(stripe.sessions[0]);
  stripe.fault = () => "unreachable";
  for (const wait of [MINUTE, 2 * DAY]) await later(wait);
  stripe.fault = () => undefined;
  await later(DAY);
  expect(await order("G-1001")).toMatchObject({ paid: "54.00" });
});

test("a try that is denied while another hands out the link does not stop that link being watched", async () => {
  const desk = await stripeDesk();
  const [reached, denial] = [latch(), latch()];
  const real = new StripeConnector({ key: STRIPE_KEY, url: desk.url });
  const attempt = async () => reached.open() ?? denial.opened;
  const other = await desk.replica({ connectors: [{ name: real.name, plan: (task) => real.plan(task), attempt }] });
  const chat = await other.talk("C001");
  await chat.confirm(await chat.send("Please", call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1 }] })));
  await reached.opened;
  const stopping = other.stop();

  await desk.later(MINUTE);
  denial.open({ status: "failed", cause: "denied" });
  await stopping;
  desk.stripe.pay(desk.stripe.sessions[0]);
  await desk.later(MINUTE);
  const order = await desk.order("G-1001");
  expect(order.paid).toBe(order.total);
});
