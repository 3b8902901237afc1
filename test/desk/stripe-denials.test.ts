// A key that Stripe denies: staff hear at once, and are told that nothing was paid only when that is certain.
import { expect, test } from "vitest";
import { attemptTask } from "../../src/desk/tasks/attempt.ts";
import { firstRound, taskJob } from "../../src/desk/tasks/jobs.ts";
import { MINUTE } from "../support/shop.ts";
import { stripeDesk } from "../support/stripe-desk.ts";

const FAILED = { kind: "settle_refund", choices: [{ id: "paid_back" }, { id: "dropped" }] };
const UNKNOWN = { kind: "settle_refund", choices: [{ id: "found" }, ...FAILED.choices] };

test.each(["forbidden", "revoked"])("a first try that is %s has failed, and is not sent again", async (fault) => {
  const { refund, stripe, tasks, books, later } = await stripeDesk();
  stripe.fault = () => fault;
  await refund(40);
  expect([await tasks(), (await books()).tickets]).toMatchObject([[FAILED], [{ status: "open" }]]);
  stripe.fault = () => undefined;
  await later(MINUTE);
  expect(stripe.paidOut()).toEqual([]);
});

test("a key that is revoked just after a lost reply leaves the outcome unknown, until the webhook", async () => {
  const { refund, stripe, tasks, later, deliver, order } = await stripeDesk();
  stripe.fault = () => (stripe.requests.length === 0 ? "lost_reply" : "revoked");
  await refund(40);
  await later(MINUTE);
  expect([stripe.paidOut(), await tasks()]).toMatchObject([[["pi_0100", 4000]], [UNKNOWN]]);
  await deliver(stripe.events[0]);
  expect([(await order("0100")).refunded, await tasks()]).toEqual(["40.00", []]);
});

test.each([
  ["lost_reply", "40.00", []],
  ["slow", "0.00", [UNKNOWN]],
])("after %s, a key that can only read looks for the refund", async (fault, refunded, left) => {
  const { refund, stripe, tasks, later, order } = await stripeDesk();
  stripe.fault = () => fault;
  await refund(40);
  stripe.fault = ({ method }) => (method === "POST" ? "forbidden" : undefined);
  await later(MINUTE);
  expect([(await order("0100")).refunded, await tasks()]).toMatchObject([refunded, left]);
});

test("no other process sends a refund while its first try may still be denied", async () => {
  const { refund, stripe, desk } = await stripeDesk();
  stripe.fault = () => "rate_limit";
  const { turn } = await refund(40);
  stripe.fault = () => undefined;
  await attemptTask(taskJob(firstRound(turn.receipts[0].id), 0), desk);
  expect(stripe.requests).toHaveLength(1);
});

test("a stored refund that kept no record of its tries is never called failed for a denial", async () => {
  const first = await stripeDesk();
  first.stripe.fault = () => "lost_reply";
  await first.refund(40);
  const unrecorded = (name, value) => (name === "sent" || name === "marksFirstTry" ? undefined : value);
  const file = JSON.parse(JSON.stringify(await first.books(), unrecorded));

  const { stripe, later, tasks } = await stripeDesk({ file });
  stripe.fault = () => "revoked";
  await later(MINUTE);
  expect(await tasks()).toMatchObject([UNKNOWN]);
});
