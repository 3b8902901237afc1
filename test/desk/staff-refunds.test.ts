// Refunds that staff start, and that the customer has not asked for.
import { expect, test } from "vitest";
import { DAY, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { stripeDesk } from "../support/stripe-desk.ts";

async function refundingDesk() {
  const { mailer, inbox } = await testMail();
  const server = await stripeDesk({ model: undefined, mailer });
  return {
    ...server,
    inbox,
    async start(order, amount) {
      const result = await server.desk.shop.refund({ customer: "C001", order, amount, staff: "Sam" });
      await server.desk.outbox.idle();
      return result;
    },
    /** A job may queue another, which is due later still. */
    async sendAllMail() {
      for (const _ of [1, 2]) await server.later(3 * MINUTE);
    },
    listed: async () => (await server.admin("GET", "/conversations?status=run")).json.items.map((it) => it.refund),
  };
}

test.each([
  ["approve", "refunded"],
  ["reject", "rejected"],
  ["lapse", "expired"],
])("%s: nothing is mailed, and it is listed as %s", async (decision, status) => {
  const { start, admin, desk, clock, inbox, sendAllMail, listed } = await refundingDesk();
  const { refund } = await start("0102", 216);
  expect(await listed()).toEqual([{ status: "awaiting_approval", order_id: "0102", amount: "216.00", reason: null }]);
  if (decision === "lapse") {
    clock.advance(7 * DAY);
    await desk.shop.expireApprovals();
  } else await admin("POST", `/approvals/${refund.id}/${decision}`);
  await desk.outbox.idle();
  await sendAllMail();
  expect(inbox).toEqual([]);
  expect(await listed()).toMatchObject([{ status }]);
});

test("one that staff pay by hand is not mailed", async () => {
  const { desk, admin, tasks, inbox, sendAllMail } = await refundingDesk();
  await admin("PUT", "/orders", [{ id: "0100", payment_ref: null }]);
  await desk.shop.refund({ customer: "C001", order: "0100", amount: 5 });
  await desk.shop.completeTask((await tasks())[0].id, { staff: "Sam" });
  await sendAllMail();
  expect(inbox).toEqual([]);
});

test("a payout that fails reaches staff, and the customer gets only what they choose to write", async () => {
  const { start, stripe, deliver, books, admin, desk, tasks, inbox, sendAllMail, listed } = await refundingDesk();
  await start("0100", 40);
  stripe.fail(stripe.refunds[0]);
  await deliver(stripe.events[1]);
  expect(await listed()).toMatchObject([{ status: "pending" }]);
  await desk.shop.completeTask((await tasks())[0].id, { staff: "Sam", choice: "dropped" });
  await sendAllMail();
  expect(inbox).toEqual([]);
  expect(await listed()).toMatchObject([{ status: "dropped" }]);

  const [ticket] = (await books()).tickets;
  await admin("POST", `/conversations/${ticket.conversation_id}/messages`, { text: "Which card do you use?" });
  await sendAllMail();
  expect(inbox).toMatchObject([{ text: expect.stringContaining("Which card") }]);
  expect(inbox[0].text).not.toContain("40.00");
});

test("a refused one is told from a real one in the list, the CSV and the figures", async () => {
  const { start, admin, listed, clock } = await refundingDesk();
  await start("0100", 9);
  clock.advance(MINUTE);
  await start("0100", 500);
  expect(await listed()).toEqual([
    { status: "refused", order_id: "0100", amount: null, reason: "exceeds_refundable" },
    { status: "refunded", order_id: "0100", amount: "9.00", reason: null },
  ]);
  expect((await admin("GET", "/conversations.csv")).text).toMatch(/refused\W[\s\S]*refunded/);
  const { days } = (await admin("GET", "/stats")).json;
  expect(days.map((day) => day.refunded).filter(Number)).toEqual(["9.00"]);
});
