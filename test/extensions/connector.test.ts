// A shop's own connector, through the interface that Stripe and Shopify use.
import { GuichetError } from "guichet";
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { moduleOf } from "../../src/modules/extensions/modules.ts";
import { testDesk } from "../support/server.ts";
import { DAY, MINUTE } from "../support/shop.ts";

async function bankDesk(changes) {
  const connector = {
    name: "bank",
    plan: ({ kind, amount }) => (kind === "pay_refund" ? { amount } : undefined),
    async webhook({ headers, body }) {
      if (headers.get("x-signature") !== "good") throw new GuichetError("unauthorized", "bad signature");
      return [JSON.parse(body)];
    },
    ...changes,
  };
  const server = await testDesk({ modules: [moduleOf({ name: "bank", connector })] });
  const { desk, clock } = server;
  return {
    ...server,
    async act(tool = "process_refund", args = { order_id: "0100", amount: 5 }) {
      const chat = await server.talk("C001");
      const turn = await chat.confirm(await chat.send("Please", call(tool, args)));
      await desk.outbox.idle();
      return turn.receipts[0]?.id;
    },
    later(ms) {
      clock.advance(ms);
      return desk.outbox.drain();
    },
    /** What counts as refunded, and what staff have to do. */
    standing: async () => [
      (await server.books()).order("0100").refunded,
      (await desk.shop.tasks()).items.map(({ kind }) => kind),
    ],
  };
}

test("it is asked again, with the same id and request, until it reports that the refund is paid", async () => {
  const [attempts, answers] = [[], [new Error("timeout"), { status: "open", ref: "r1" }, { status: "done" }]];
  const { act, later, standing } = await bankDesk({
    async attempt({ id, request, ref }) {
      attempts.push({ id, request, ref });
      if (answers[0] instanceof Error) throw answers.shift();
      return answers.shift();
    },
  });
  const id = await act();
  await later(MINUTE);
  expect(await standing()).toEqual(["0.00", []]);
  for (const wait of [MINUTE, DAY]) await later(wait);
  expect(await standing()).toEqual(["5.00", []]);
  expect(attempts).toEqual([undefined, undefined, "r1"].map((ref) => ({ id, request: { amount: 500 }, ref })));
});

test("only one attempt may send, and a signed webhook settles the task", async () => {
  let sent = 0;
  const { act, later, standing, http } = await bankDesk({
    async attempt(_task, { markSent }) {
      if (await markSent()) sent++;
      return { status: "open" };
    },
  });
  const task = await act();
  await later(MINUTE);
  const post = async (signature, status) =>
    (
      await http("POST", "/v1/webhooks/bank", {
        body: { task, report: { status } },
        headers: { "x-signature": signature },
      })
    ).status;
  expect([await post("bad", "done"), await standing()]).toEqual([401, ["0.00", []]]);
  expect([await post("good", "done"), await standing()]).toEqual([204, ["5.00", []]]);
  expect([await post("good", "failed"), await standing()]).toEqual([204, ["0.00", ["settle_refund"]]]);
  expect(sent).toBe(1);
});

test.each([undefined, { status: "succeeded" }, { status: "done", payment: { ref: "p", amount: 0.5 } }])(
  "the report %j pays nothing, and the task goes to staff in the end",
  async (report) => {
    const { act, later, standing, errors } = await bankDesk({ attempt: async () => report });
    await act();
    for (const wait of [MINUTE, DAY]) await later(wait);
    expect(await standing()).toEqual(["0.00", ["settle_refund"]]);
    expect(errors[0].message).toContain("bank");
  },
);

test("a plan that returns a promise books nothing", async () => {
  const { act, standing } = await bankDesk({
    plan: () => Promise.resolve(),
    attempt: async () => ({ status: "done" }),
  });
  expect([await act(), await standing()]).toEqual([undefined, ["0.00", []]]);
});

test("a task that needs staff's answer is not offered to a connector that would take anything", async () => {
  const { act, desk } = await bankDesk({ plan: () => ({}), attempt: async () => ({ status: "open" }) });
  await act("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1 }] });
  await desk.shop.completeTask((await desk.shop.tasks()).items[0].id, { staff: "Sam", choice: "paid" });
  expect((await desk.shop.tasks()).items).toMatchObject([{ kind: "ship_order" }]);
});

test("a return that has ended is not handed to staff by a failure that is reported later", async () => {
  const { act, http, standing } = await bankDesk({
    plan: ({ kind }) => (kind === "receive_return" ? {} : undefined),
    attempt: async () => ({ status: "done" }),
  });
  const task = await act("return_items", { order_id: "0100", items: [{ sku: "CAFE-1KG", quantity: 1 }] });
  const body = { task, report: { status: "failed" } };
  const { status } = await http("POST", "/v1/webhooks/bank", { body, headers: { "x-signature": "good" } });
  expect([task, status, await standing()]).toEqual([expect.any(String), 204, ["0.00", []]]);
});

test("a refund that staff have paid is not theirs to pay again, though one of them is named like the connector", async () => {
  const { act, http, desk, standing } = await bankDesk({ attempt: async () => ({ status: "unknown" }) });
  const task = await act();
  await desk.shop.completeTask((await desk.shop.tasks()).items[0].id, { staff: "bank", choice: "paid_back" });
  const body = { task, report: { status: "failed" } };
  await http("POST", "/v1/webhooks/bank", { body, headers: { "x-signature": "good" } });
  expect(await standing()).toEqual(["5.00", []]);
});
