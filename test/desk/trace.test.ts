import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { A_CENT_A_CALL, meteredModel } from "../support/metered-model.ts";
import { testDesk } from "../support/server.ts";

async function tracedDesk(options = {}) {
  const server = await testDesk(options);
  const trace = async (id) => (await server.admin("GET", `/conversations/${id}/trace`)).json.steps;
  return { ...server, trace };
}

test("a refund shows its priced model calls, then its gate ahead of the effect that it guards", async () => {
  const config = { prices: { "compatible:mine": A_CENT_A_CALL } };
  const { desk, model, trace } = await tracedDesk({ model: meteredModel("compatible:mine"), config });
  model.play(call("get_customer", { customer_id: "C001" }), call("process_refund", { order_id: "0100", amount: 99 }));
  const steps = await trace((await desk.shop.refund({ customer: "C001", order: "0100" })).trace);
  const priced = { usd: 0.01, tokens: { input: 1000, cached: 400, output: 100 }, ms: expect.any(Number) };
  expect(steps.filter(({ kind }) => kind === "model")).toMatchObject([priced, priced]);
  expect(steps.map(({ step }) => step).join(" ")).toMatch(/replied gate_open called proposed granted committed/);
});

test("a plan shows each step, the one that was skipped, and what the model was told of its end", async () => {
  const { desk, trace } = await tracedDesk();
  const chat = await desk.shop.open({ user: "C001" });
  const steps = [
    { id: "lost", tool: "lookup_order", args: { order_id: "9999" } },
    { id: "never", tool: "list_orders", after: ["lost"] },
    { id: "pay", tool: "process_refund", args: { order_id: "0100", amount: 5 } },
  ];
  await chat.confirm((await chat.send("Go", { playedBy: (turn) => turn.plan({ steps }) })).proposal.id);
  const shown = (await trace(chat.id)).filter((it) => it.kind === "plan" || it.plan_step || it.step === "noted");
  // Independent steps end in any order.
  shown.splice(1, 3, ...shown.slice(1, 4).sort((a, b) => a.plan_step.localeCompare(b.plan_step)));
  expect(shown).toMatchObject([
    { step: "planned" },
    { plan_step: "lost", stopped: true },
    { plan_step: "never", step: "skipped" },
    { plan_step: "pay", stopped: false },
    { step: "plan_ended" },
    { step: "noted" },
  ]);
});

test("a reply that the check stopped is in the trace, with a price that is unknown", async () => {
  const { talk, trace } = await tracedDesk();
  const chat = await talk("C001");
  await chat.send("Refund me", say("I have refunded your order."), say("Which order?"));
  expect((await trace(chat.id)).slice(3)).toMatchObject([
    { step: "replied", usd: null },
    { step: "corrected", stopped: true },
    { step: "replied" },
    { step: "said" },
  ]);
});
