import { defineAction } from "guichet";
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { testDesk } from "../../support/server.ts";
import { MINUTE } from "../../support/shop.ts";
import { testMail } from "../../support/smtp.ts";
import { refundAsked, staffMember } from "../../support/staff.ts";
import { pauseAsked, subscriptions } from "../../support/subscriptions.ts";

async function deskWithPauses() {
  const { sent, modules } = subscriptions();
  return { sent, ...(await testDesk({ modules })) };
}

const settle = (staff, { id, chat }, finding) =>
  staff("POST", `/intents/${id}/settle`, { conversation_id: chat.id, ...finding });
const listed = async ({ admin }) => (await admin("GET", "/intents")).json;
const counted = async ({ admin }) => (await admin("GET", "/overview")).json.waiting.intents;
const messagesOf = async ({ chat }) => (await chat.transcript()).messages;

test("an agent finds that it took effect: the customer reads the receipt, and the lock is freed", async () => {
  const server = await deskWithPauses();
  const sam = await staffMember(server, "Sam");
  const pause = await pauseAsked(server);
  expect((await sam("GET", "/intents")).json).toEqual({
    more: false,
    items: [
      {
        id: server.sent[0],
        conversation_id: pause.chat.id,
        customer: { id: "C001", name: expect.any(String), email: expect.any(String) },
        tool: "pause_subscription",
        summary: "Pause your subscription for 2 weeks.",
        total: null,
        started_at: expect.any(String),
      },
    ],
  });
  await pauseAsked(server);
  expect([server.sent.length, await counted(server)]).toEqual([1, 1]);

  const { json } = await settle(sam, pause, { took_effect: true, receipt: "Paused until May." });
  expect(json).toMatchObject({ took_effect: true, settled_by: "Sam", already_settled: false });
  expect((await messagesOf(pause)).at(-1)).toMatchObject({ kind: "receipt", text: "Paused until May." });
  expect([(await listed(server)).items, await counted(server), server.sent.length]).toEqual([[], 0, 1]);
  await pauseAsked(server);
  expect(server.sent).toHaveLength(2);
});

test.each([
  [true, "this went through"],
  [false, "this did not go through"],
])("with took_effect %s, a later answer changes nothing and is told what stands", async (tookEffect, told) => {
  const server = await deskWithPauses();
  const pause = await pauseAsked(server);
  const first = await settle(await staffMember(server, "Sam"), pause, { took_effect: tookEffect });
  const messages = await messagesOf(pause);
  expect(messages.at(-1).text).toContain(told);

  for (const later of [true, false]) {
    const { json } = await settle(server.admin, pause, { took_effect: later });
    expect(json).toEqual({ ...first.json, took_effect: tookEffect, settled_by: "Sam", already_settled: true });
  }
  expect([await messagesOf(pause), server.sent.length]).toEqual([messages, 1]);
});

test("of opposite answers on two servers at once, one stands and the customer is told once", async () => {
  const server = await deskWithPauses();
  const replica = await server.replica();
  const pause = await pauseAsked(server);
  const before = (await messagesOf(pause)).length;
  const [yes, no] = await Promise.all([
    settle(server.admin, pause, { took_effect: true }),
    settle(replica.admin, pause, { took_effect: false }),
  ]);
  expect(no.json).toEqual({ ...yes.json, already_settled: !yes.json.already_settled });
  expect((await messagesOf(pause)).slice(before)).toMatchObject([{ kind: yes.json.took_effect ? "receipt" : "text" }]);
});

test("a bad request settles nothing", async () => {
  const server = await deskWithPauses();
  const pause = await pauseAsked(server);
  const other = await pauseAsked(server, "C002");
  const statusOf = async (intent, finding) => (await settle(server.admin, intent, finding)).status;
  const badFindings = [
    {},
    { took_effect: "true" },
    { took_effect: true, receipt: " " },
    { took_effect: true, receipt: "x".repeat(2001) },
    { took_effect: false, receipt: "Paused." },
  ];
  for (const finding of badFindings) expect(await statusOf(pause, finding)).toBe(400);
  expect(await statusOf({ ...pause, id: "act_none" }, { took_effect: true })).toBe(404);
  expect(await statusOf({ ...pause, chat: other.chat }, { took_effect: true })).toBe(404);

  const customer = (method, path, body) => server.http(method, `/v1/admin${path}`, { token: pause.chat.token, body });
  expect((await customer("GET", "/intents")).status).toBe(401);
  expect((await settle(customer, pause, { took_effect: true })).status).toBe(401);
  expect(await counted(server)).toBe(2);
});

test("a refund that waits for approval cannot be settled", async () => {
  const server = await testDesk({ model: undefined });
  const refund = await refundAsked(server, "0102");
  expect((await settle(server.admin, refund, { took_effect: true })).status).toBe(404);
  expect((await server.admin("GET", "/approvals")).json.items).toMatchObject([{ id: refund.id }]);
});

test("an action that is still running is not listed or counted, and cannot be settled", async () => {
  let answer: ((done: { receipt: string }) => void) | undefined;
  const slow = defineAction({
    name: "send_sample",
    description: "Send a sample.",
    input: z.object({}),
    external: true,
    prepare: (terms) => ({ terms, recap: "Send a sample." }),
    commit: () =>
      new Promise((resolve) => {
        answer = resolve;
      }),
  });
  const server = await testDesk({ modules: [{ name: "samples", tools: [slow] }] });
  const chat = await server.talk("C001");
  const turn = await chat.send("A sample, please", call("send_sample", {}));
  const sample = { chat, id: turn.proposal.id };
  const confirming = chat.confirm(turn);
  await expect.poll(() => answer).toBeDefined();
  expect([(await listed(server)).items, await counted(server)]).toEqual([[], 0]);
  expect((await settle(server.admin, sample, { took_effect: false })).json.code).toBe("busy");

  answer?.({ receipt: "Sent." });
  await confirming;
  const { json } = await settle(server.admin, sample, { took_effect: false });
  expect(json).toMatchObject({ took_effect: true, receipt: "Sent.", settled_by: null, already_settled: true });
});

test("the oldest 100 are listed, and all are counted", async () => {
  const server = await deskWithPauses();
  for (let customer = 0; customer < 101; customer++) {
    const conversation = await server.desk.shop.open({ user: `subscriber-${customer}` });
    server.model.play(call("pause_subscription", { weeks: 2 }));
    await conversation.confirm((await conversation.send("Please pause my subscription")).proposal.id);
    server.clock.advance(1000);
  }
  const { items, more } = await listed(server);
  expect(items.map(({ id }) => id)).toEqual(server.sent.slice(0, 100));
  expect([more, await counted(server)]).toEqual([true, 101]);
  expect(items[0].customer).toEqual({ id: "subscriber-0", name: null, email: null });
});

test.each([true, false])(
  "a customer who has left is mailed what staff found (took effect: %s)",
  async (took_effect) => {
    const { mailer, inbox } = await testMail();
    const server = await testDesk({ modules: subscriptions().modules, mailer });
    const pause = await pauseAsked(server);
    await settle(server.admin, pause, { took_effect });
    server.clock.advance(3 * MINUTE);
    await server.desk.outbox.drain();
    const told = (await messagesOf(pause)).at(-1).text;
    expect(inbox.map(({ text }) => text.replaceAll("\r\n", "\n"))).toEqual([expect.stringContaining(told)]);
  },
);
