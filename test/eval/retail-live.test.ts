import { call, say, scriptedModel } from "guichet/testing";
import { expect, test } from "vitest";
import { playRetail } from "../../src/eval/retail/live.ts";
import { readTasks } from "../../src/eval/retail/tasks.ts";
import { commandInFolder } from "../support/command.ts";
import { db } from "./retail-shop.ts";
import { always, environment, fileWith, modelServer } from "./support.ts";

const reason = "no longer needed";
const brief = { reason_for_call: "You want to cancel your kite.", known_info: "You are Ann Lee, 97301." };
const goal = { actions: [{ name: "cancel_pending_order", arguments: { order_id: "#W1", reason } }] };
const lines = (...tasks) => fileWith(tasks.map((task) => JSON.stringify(task)).join("\n"), "tasks.jsonl");
const cancel = (why = reason) => call("cancel_order", { order_id: "#W1", reason: why });
const polite = () => scriptedModel([say("Cancel my kite."), say("yes"), say("[END]")]);

async function played(model, customer, more = {}) {
  const tasks = readTasks([lines({ id: 1, ...brief, ...goal, ...more })], db);
  const run = { ...environment, db, model, customer: { model: customer, ms: 10_000, replyTokens: 100 } };
  return (await playRetail(tasks, { ...run, repeats: 1, maxTurns: 3 })).scenarios[0].plays[0];
}

test("the database decides, and the customer sees no tool call", async () => {
  const customer = polite();
  const model = scriptedModel([call("get_account"), cancel()]);
  expect(await played(model, customer, { communicate_info: ["75.60"] })).toMatchObject({ score: 2, calls: 2 });
  expect(JSON.stringify(customer.requests)).not.toContain("ann@example.com");
  expect(JSON.stringify(model.requests)).not.toContain(brief.reason_for_call);
});

test.each([
  ["does nothing", () => always(say("Sorry.")), {}, "#W1 should have changed"],
  ["gives another reason", () => always(cancel("ordered by mistake")), {}, "#W1 was changed in another way"],
  ["acts when it should not", () => always(cancel()), { expected: { orders: {}, users: {} } }, "should not have"],
  ["leaves something unsaid", () => always(cancel()), { communicate_info: ["1,234"] }, "was not told"],
  ["is mute where nothing should change", () => always(say("")), { actions: [] }, "neither answered"],
  ["fails where nothing should change", () => always({ stop: "refusal" }), { actions: [] }, "code called"],
])("a model that %s fails", async (_, model, more, problem) => {
  const { score, problems } = await played(model(), polite(), more);
  expect([score, problems[0]]).toEqual([0, expect.stringContaining(problem)]);
});

test("a customer who never leaves, or never comes, passes nothing", async () => {
  const talk = always(say("Hello."));
  expect(await played(talk, always(say("And?")), { actions: [] })).toMatchObject({ score: 0, calls: 3 });
  expect(await played(talk, always({ failure: { status: 401 } }))).toMatchObject({ score: 0, unplayed: true });
});

test("tasks come whole from tasks.json, or in parts that are joined by id", () => {
  const nested = { id: "7", user_scenario: { instructions: brief }, evaluation_criteria: { actions: [] } };
  expect(readTasks([fileWith(JSON.stringify([nested]))], db)).toMatchObject([{ id: "7", user_id: "ann", ...brief }]);
  expect(readTasks([lines({ id: 7, ...brief }), lines({ id: "7", ...goal })], db)).toMatchObject([
    { ...brief, ...goal },
  ]);
  expect(() => readTasks([lines({ id: 7, ...goal })], db)).toThrow("task 7: reason_for_call");
  expect(() => readTasks([lines({ id: 7, ...goal })], db, ["8"])).toThrow("there is no task 8");
});

test("the command plays two models against each other, and gives pass^k", async () => {
  let plays = 0;
  const assistant = () => ({
    call: "cancel_order",
    with: { order_id: "#W1", reason: plays++ ? "ordered by mistake" : reason },
  });
  const env = {
    GUICHET_MODEL: "compatible:assistant",
    GUICHET_MODEL_URL: await modelServer(assistant),
    GUICHET_CUSTOMER_MODEL: "compatible:customer",
    GUICHET_CUSTOMER_MODEL_URL: await modelServer(({ messages }) => ({
      say: messages.length > 2 ? "yes [END]" : "Cancel it",
    })),
  };
  const files = ["--db", fileWith(JSON.stringify(db)), "--tasks", lines({ id: 1, ...brief, ...goal })];
  expect(await commandInFolder().json(["eval", "retail", ...files, "--repeat", "2"], { env })).toMatchObject({
    model: "compatible:assistant",
    customer_model: "compatible:customer",
    pass_k: { 1: 0.5, 2: 0 },
  });
});
