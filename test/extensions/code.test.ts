import { setTimeout as sleep } from "node:timers/promises";
import { refuse, toolsFor } from "guichet";
import { defineExtension } from "guichet/desk";
import { createShop } from "guichet/shop";
import { call, say } from "guichet/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import subscriptions from "../../examples/subscriptions.ts";
import { startedDesk } from "./support.ts";

const { defineAction } = toolsFor();
const pause = (months) => call("pause_subscription", { months });
const pausedUntil = ({ store }, customer = "C001") => store.data.storage("subscriptions", customer).get("paused_until");

test("an extension's action waits for consent, takes effect once, and is in the trace", async () => {
  const desk = await startedDesk({ extensions: [subscriptions] });
  const chat = await desk.talk("C001");
  const recap = await chat.send("Pause it", pause(2));
  expect(await pausedUntil(desk)).toBeUndefined();

  const [first, again] = [await chat.confirm(recap), await chat.confirm(recap)];
  expect(again.receipts).toEqual(first.receipts);
  expect([await pausedUntil(desk), await pausedUntil(desk, "C002")]).toEqual([
    expect.stringMatching(/-01$/),
    undefined,
  ]);
  const { steps } = (await desk.admin("GET", `/conversations/${chat.id}/trace`)).json;
  expect(steps.filter(({ step }) => step === "committed")).toMatchObject([{ name: "pause_subscription" }]);
  expect(JSON.stringify(desk.model.requests[0])).toContain(subscriptions.instructions);
});

test("one that asks for approval changes nothing until staff give it", async () => {
  const desk = await startedDesk({ extensions: [subscriptions] });
  const chat = await desk.talk("C001");
  const recap = await chat.send("Pause it", pause(6));
  expect([(await chat.confirm(recap)).state, await pausedUntil(desk)]).toEqual(["awaiting_approval", undefined]);
  await desk.admin("POST", `/approvals/${recap.proposal.id}/approve`);
  expect(await pausedUntil(desk)).toBeDefined();
});

test("what a commit stores is rolled back with it", async () => {
  const halfDone = defineAction({
    name: "half_done",
    description: "Fails after its write.",
    input: z.object({}),
    prepare: () => ({ terms: {}, recap: "Do it." }),
    async commit(_terms, { data, user }) {
      await data.storage("subscriptions", user).set("paused_until", "for ever");
      throw new Error("the second half failed");
    },
  });
  const desk = await startedDesk({ extensions: [{ name: "broken", tools: [halfDone] }] });
  const chat = await desk.talk("C001");
  expect((await chat.confirm(await chat.send("Please", call("half_done", {})))).receipts).toEqual([]);
  expect(await pausedUntil(desk)).toBeUndefined();
});

test("a customer's stored values are exported and erased with them, even once the extension is gone", async () => {
  const { store, admin } = await startedDesk();
  const [alice, bob, shop] = ["C001", "C002", null].map((owner) => store.data.storage("notes", owner));
  const note = { text: "'; drop table--\u0000é" };
  for (const storage of [alice, bob, shop]) await storage.set("note", note);

  const exported = (await admin("GET", "/customers/C001/export")).json.extension_data;
  expect(exported).toEqual([{ customer_id: "C001", name: "notes", key: "note", value: note }]);
  await admin("DELETE", "/customers/C001");
  expect(await Promise.all([alice, bob, shop].map((storage) => storage.get("note")))).toEqual([undefined, note, note]);
  await bob.delete("note");
  expect([await bob.get("note"), await shop.get("note")]).toEqual([undefined, note]);
});

test("values that are all that is stored about someone are exported and erased too", async () => {
  const { store, admin } = await startedDesk();
  const storage = store.data.storage("notes", "C404");
  await storage.set("note", 1);
  expect((await admin("GET", "/customers/C404/export")).json.extension_data).toHaveLength(1);
  expect([(await admin("DELETE", "/customers/C404")).status, await storage.get("note")]).toEqual([200, undefined]);
  expect((await admin("DELETE", "/customers/C404")).status).toBe(404);
});

test("storage refuses what it cannot keep", async () => {
  const { data } = (await startedDesk()).store;
  const storage = data.storage("notes", null);
  await expect(storage.set("big", "x".repeat(70_000))).rejects.toMatchObject({ code: "too_large" });
  await expect(storage.set("nothing", undefined)).rejects.toMatchObject({ code: "bad_input" });
  await expect(storage.get("a\u0000b")).rejects.toMatchObject({ code: "bad_input" });
  // An empty id would reach the values of the whole shop.
  expect(() => data.storage("notes", "")).toThrow("customer id");
});

test("an extension's hook can refuse one of the shop's own actions", async () => {
  const hooks = [{ before: ({ tool }) => (tool === "process_refund" ? refuse("frozen", "Not today.") : undefined) }];
  const desk = await startedDesk({ extensions: [{ name: "freeze", hooks }] });
  const chat = await desk.talk("C001");
  const turn = await chat.send("Refund", call("process_refund", { order_id: "0100", amount: 5 }), say("Sorry."));
  expect([turn.proposal, (await desk.outcomeIn(chat)).code]).toEqual([null, "frozen"]);
});

test("a reaction follows its event, and one that throws holds up no refund", async () => {
  const seen = [];
  const extensions = [
    { name: "broken", on: { "refund.completed": () => Promise.reject(new Error("down")) } },
    {
      name: "points",
      on: { "refund.completed": (event) => seen.push(event), "order.placed": (event) => seen.push(event) },
    },
  ];
  const desk = await startedDesk({ extensions });
  const chat = await desk.talk("C001");
  await chat.confirm(await chat.send("Refund", call("process_refund", { order_id: "0100", amount: 5 })));
  expect((await desk.books()).order("0100").refunded).toBe("5.00");
  await vi.waitFor(() => expect(seen).not.toEqual([]), 10_000);
  expect(seen).toMatchObject([{ type: "refund.completed", data: { order_id: "0100", amount: "5.00" } }]);
});

test.each([
  [{ name: "x", tool: [] }, "tool"],
  [{ name: "x", tools: [{ name: "y" }] }, "tools.0"],
  [{ name: "x", on: { "refund.done": () => {} } }, "refund.done"],
  [{ name: "x", connector: { name: "My Bank", plan() {}, attempt() {} } }, "connector.name"],
  [{ name: "x", connector: { name: "bank", async plan() {}, attempt() {} } }, "connector.plan"],
  [{ name: "x", tools: [{ kind: "agent", parameters: {} }] }, "tools.0"],
  [{ tools: [] }, "name"],
])("a mistake in %j is named when it is defined", (extension, cause) => {
  expect(() => defineExtension(extension)).toThrow(cause);
});

test("a name that is taken stops the start", async () => {
  const [tool] = subscriptions.tools;
  const start = (...extensions) => startedDesk({ extensions });
  await expect(start({ name: "mine", tools: [{ ...tool, name: "process_refund" }] })).rejects.toThrow(
    /mine.*process_refund/,
  );
  await expect(start(subscriptions, { name: "mine", tools: [tool] })).rejects.toThrow(/mine.*get_subscription/);
  await expect(start({ name: "mine" }, { name: "mine" })).rejects.toThrow("mine");
});

test.each([
  [{ database: undefined }, "database"],
  [{ env: { PORT: 3000 } }, "env.PORT"],
  [{ model: "anthropic:claude-haiku-4-5" }, "model"],
  [{ port: 3000 }, "port"],
])("the option %j is named, and stops the start", async (options, cause) => {
  await expect(startedDesk(options)).rejects.toMatchObject({
    code: "bad_setting",
    message: expect.stringContaining(cause),
  });
});

test("stopping waits for the first attempt at a task that the last request booked", async () => {
  let [isConfirming, isPaid, stopped] = [false, false, undefined];
  async function before() {
    if (!isConfirming) return;
    stopped ??= desk.stop();
    await sleep(20);
  }
  async function attempt() {
    await sleep(300);
    isPaid = true;
    return { status: "done" };
  }
  const connector = { name: "bank", plan: () => ({}), attempt };
  const desk = await startedDesk({ extensions: [{ name: "bank", hooks: [{ before }], connector }] });
  const chat = await desk.talk("C001");
  const recap = await chat.send("Refund", call("process_refund", { order_id: "0100", amount: 5 }));
  isConfirming = true;
  await chat.confirm(recap);
  await stopped;
  expect([stopped, isPaid]).toEqual([expect.any(Promise), true]);
});

test("a shop refuses a store that has no ledger", async () => {
  const { store } = await startedDesk();
  const { currency, customer, products, variants, ordersOf, orderOf } = store.data;
  const data = { currency, customer, products, variants, ordersOf, orderOf };
  expect(() => createShop({ store: { ...store, data } })).toThrow("openStore");
});
