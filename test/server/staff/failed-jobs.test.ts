import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../../src/app/features.ts";
import { webhooksModule } from "../../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../../src/modules/webhooks/sender.ts";
import { loopback } from "../../support/loopback.ts";
import { ordersAs } from "../../support/orders.ts";
import { upload } from "../../support/rehearsal.ts";
import { testDesk } from "../../support/server.ts";
import { MINUTE } from "../../support/shop.ts";
import { testMail } from "../../support/smtp.ts";
import { stripeDesk } from "../../support/stripe-desk.ts";

test("e-mails that were given up are listed with their error, and sent again, one or all, or dropped", async () => {
  const { mailer, inbox, refusals } = await testMail();
  const { talk, admin, clock, desk } = await testDesk({ mailer });
  const failed = async () => (await admin("GET", "/failed-jobs")).json.items;
  refusals.push(550, 550, 550, 550);
  for (const text of ["One", "Two", "Three", "Four"])
    await admin("POST", `/conversations/${(await talk("C001")).id}/messages`, { text });
  clock.advance(3 * MINUTE);
  await desk.outbox.drain();
  const jobs = await failed();
  expect(jobs).toMatchObject(Array(4).fill({ kind: "send", error: expect.stringContaining("550") }));
  expect(jobs.map(({ about }) => about)).toContainEqual({
    to: "alice@example.com",
    subject: expect.any(String),
    text: expect.stringContaining("Three"),
    conversation_id: expect.any(String),
  });
  expect((await admin("GET", "/overview")).json.failed_jobs).toBe(4);
  await admin("DELETE", `/failed-jobs/${encodeURIComponent(jobs[3].id)}`);

  const retryFirst = () => admin("POST", `/failed-jobs/${encodeURIComponent(jobs[0].id)}/retry`);
  await retryFirst();
  await desk.outbox.drain();
  expect([inbox.length, (await failed()).length, (await retryFirst()).status]).toEqual([1, 2, 404]);
  expect((await admin("POST", "/failed-jobs/retry")).json).toEqual({ retried: 2 });
  await desk.outbox.drain();
  expect([inbox.length, await failed()]).toEqual([3, []]);
});

test("a payout and a webhook show while they are failing, with no secret, and can be tried now", async () => {
  const { origin } = await loopback((_, response) => response.writeHead(503).end());
  const { webhooks } = parseConfig({ webhooks: { team: { format: "slack", events: ["refund.completed"] } } });
  const sender = webhookSender(webhooks, (name) => (name.endsWith("_URL") ? `${origin}/s3cret` : undefined));
  const { admin, stripe, refund, later, order } = await stripeDesk({ modules: [webhooksModule(webhooks, sender)] });
  const failing = async () => (await admin("GET", "/failing-jobs")).json.items;
  stripe.fault = () => "unreachable";
  const { chat } = await refund("20.00");
  for (let round = 0; round < 4; round++) await later(MINUTE);

  const about = { order_id: "0100", amount: "20.00", currency: "EUR" };
  const [payout, another] = await failing();
  expect([payout.about, another]).toEqual([
    { ...about, task: "pay_refund", to: "stripe", conversation_id: chat.id },
    undefined,
  ]);
  expect(payout.error).toMatch(/stripe/i);
  expect(Date.parse(payout.last_failed_at) - Date.parse(payout.first_failed_at)).toBeGreaterThanOrEqual(3 * MINUTE);
  expect(payout.next_attempt_at > payout.last_failed_at).toBe(true);
  expect((await admin("GET", "/overview")).json.failed_jobs).toBe(0);

  stripe.fault = () => undefined;
  expect((await admin("POST", `/failing-jobs/${encodeURIComponent(payout.id)}/retry`)).json).toEqual({ retried: 1 });
  await later(1);
  expect((await order("0100")).refunded).toBe("20.00");
  expect(await failing()).toMatchObject([
    { kind: "webhook", attempts: 1, about: { ...about, event: "refund.completed", to: "team" } },
  ]);
  await admin("POST", "/failing-jobs/retry");
  await later(1);
  expect(await failing()).toMatchObject([{ attempts: 2, error: expect.stringContaining("503") }]);
  expect(JSON.stringify(await failing())).not.toContain("s3cret");
});

test("a draft, an order's outcome and a rehearsal say what they are about", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  await chat.send("It is late", say("Sorry."));
  await ordersAs(server.admin).act(
    "process_refund",
    "0100",
    { amount: 5 },
    { conversation_id: chat.id, tell_customer: true },
  );
  const events = server.store.database.sql.selectFrom("events").select("conversation_id");
  const { conversation_id: run } = await events.where("type", "=", "committed").executeTakeFirstOrThrow();
  const { id } = (await upload(server, "message\nHello", { name: "march.csv" })).json;
  const about = (kind, conversation, payload = null) =>
    server.desk.outbox.describe({ id: kind, kind, conversation, payload, attempts: 1 }, server.desk);

  expect(await about("write_draft", chat.id)).toEqual({ text: "It is late" });
  expect(await about("order_outcome", run)).toEqual({
    order: "0100",
    text: expect.stringContaining("5.00"),
    conversation: chat.id,
  });
  expect(await about("rehearsal", null, { id, start: 1 })).toMatchObject({ subject: "march.csv" });
});
