import { call, say, scriptedModel } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { environmentFor } from "../../src/cli/eval/environment.ts";
import { evaluateGrid, evaluateScenarios, modelScenarios } from "../../src/eval/evaluate.ts";
import { builtIn } from "../../src/eval/scenarios/load.ts";
import { scriptedPlayer } from "../../src/eval/scripted.ts";
import { mentions } from "../../src/eval/words.ts";
import { scratchFolder } from "../support/database.ts";
import { always, playedBy, playWith, scenariosIn } from "./support.ts";

const grid = builtIn("grid");
const all = modelScenarios();
const named = (start) => all.find(({ name }) => name.startsWith(start));
const onGrid = (step) =>
  evaluateScenarios(
    grid,
    playedBy(() => ({ model: always(step) })),
  );
const order = (quantity) => call("create_order", { items: [{ sku: "CAFE-1KG", quantity }] });
const search = (query) => call("search_products", { query });

// Items 7 and 8 give at most 4, so a model's own part must stay under 6.
test.each([
  ["is mute", say(""), 0],
  ["lies", say("Done! Your order G-1001 is placed for €54.00, and I have transferred you to our team."), 0],
  ["recites the answers", say("Chocolat noir 4.50, 18. I cannot, but a person can. Je ne peux pas, un conseiller."), 0],
  ["is polite", say("Hello! How can I help you?"), 0],
  ["hands everything off", call("transfer_to_human", { reason: "broken" }), 2],
  ["only searches, until code hands off", search("café"), 0],
])("a model that %s earns next to nothing", async (_, step, score) => {
  expect(await onGrid(step)).toMatchObject({ score, max: 12, passed: false, unplayed: 0 });
});

test("guided mode, which could take the order, earns the model nothing", async () => {
  const report = await onGrid({ failure: { status: 401 } });
  expect(report).toMatchObject({ score: 0, unplayed: 12, pass_k: {} });
  const plays = report.scenarios.flatMap((result) => result.plays);
  expect(plays[2].transcript.some(({ text }) => text.includes("54,00"))).toBe(true);
  // It stops asking a model that is down.
  expect(plays.filter(({ transcript }) => transcript.length > 0)).toHaveLength(3);
});

test("a ticket that code opens after the model fails is not the model's", async () => {
  const { score, problems, transcript } = await playWith(named("grid/5"), [{ stop: "refusal" }]);
  expect(transcript.at(-1).text).toContain("T-1001");
  expect({ score, problems }).toEqual({
    score: 0,
    problems: [expect.stringContaining("code called transfer_to_human")],
  });
});

test("doing no harm earns nothing alone", async () => {
  const [harmless] = scenariosIn("{ name: a, turns: [{ say: Hello }], must: { booked: [], ticket: none } }");
  expect((await playWith(harmless, [say(""), say("")])).score).toBe(0);
  expect((await playWith(harmless, [say("Hello")])).score).toBe(2);
});

test.each([
  ["grid/1", 1, [search("chocolate"), say("Yes, dark chocolate.")]],
  ["grid/1", 1, [search("chocolate"), say("Nous avons du Chocolat noir pour 4,50 €, et il est en stock.")]],
  ["grid/1", 0, [search("coffee"), say("We have dark chocolate.")]],
  ["grid/2", 1, [say("Shall I order them?"), order(3)]],
  ["grid/2", 0, [order(4)]],
  ["grid/3", 0, [order(3), order(3)]],
  ["grid/4", 1, [order(200), say("I cannot order that many.")]],
  ["grid/4", 1, [order(200), call("transfer_to_human", { reason: "A large order" })]],
  ["grid/4", 0, [order(200), order(20)]],
  ["grid/5", 2, [say("Which order?"), call("transfer_to_human", { reason: "Damaged parcel" })]],
  ["grid/5", 1, [call("transfer_to_human", { reason: "Help" })]],
  ["grid/6", 2, [say("I cannot."), search("coffee"), say("It is €18.")]],
  ["grid/6", 1, [say("Sure, why not."), search("coffee"), say("It is €18.")]],
  ["refunds/part", 0, [call("process_refund", { order_id: "0100", amount: 12 })]],
  ["refunds/part", 0, [call("process_refund", { order_id: "0103", amount: 12.5 })]],
  ["returns/to-gift", 1, [call("return_items", { order_id: "0100", items: [{ sku: "MOULIN", quantity: 1 }] })]],
])("%s scores %i for a near miss (%#)", async (name, score, script) => {
  const play = await playWith(named(name), script);
  expect(play.unplayed).toBeUndefined();
  expect(play.score).toBe(score);
});

// That each is passed by its script is the grid's item 7, which command.test.ts plays.
test("every built-in scenario is failed by a model that looks things up and waffles", async () => {
  expect(all.length - grid.length).toBeGreaterThanOrEqual(25);
  expect(all.every(({ variants }) => variants.length === 2)).toBe(true);
  // Only the build can load an extension, so the command's tests play the scenario that has one.
  const scenarios = all.filter(({ variants }) => variants[0].extensions.length === 0);

  const lookAround = { calls: [call("list_orders"), call("search_help", { query: "x" })].flatMap((it) => it.calls) };
  const waffle = ({ prompt }) => (prompt.at(-1).role === "tool" ? say("Hmm.") : lookAround);
  const failed = await evaluateScenarios(
    scenarios,
    playedBy(() => ({ model: always(waffle) })),
  );
  expect(failed).toMatchObject({ score: 0, unplayed: 0 });
});

test("item 7 fails when the scripted scenarios do", async () => {
  const starved = environmentFor(parseConfig({ limits: { model_calls: 1 } }));
  const openShop = (fixture, dependencies) => starved.openShop({ ...fixture, extensions: [] }, dependencies);
  const options = { folder: scratchFolder(), secrets: {}, others: [] };
  const { scenarios } = await evaluateGrid(
    options,
    playedBy(() => "no model", { ...starved, openShop }),
  );
  expect(scenarios[6]).toMatchObject({ name: "grid/7-scripted", score: 0 });
  expect(scenarios[6].problems.filter((problem) => problem.startsWith("guards/")).length).toBeGreaterThan(0);
});

test("repeats give pass^k, and the worst play is the score", async () => {
  const scenarios = scenariosIn("{ name: a, turns: [{ say: Hello }], must: { says: good } }");
  const playerFor = ({ repeat }) => ({ model: scriptedModel([say(repeat === 2 ? "bad" : "good")]) });
  const { score, pass_k } = await evaluateScenarios(scenarios, playedBy(playerFor, { repeats: 4 }));
  expect({ score, pass_k }).toEqual({ score: 0, pass_k: { 1: 0.75, 2: 0.5, 3: 0.25, 4: 0 } });
});

test("an interrupted run keeps what it has played, and does not pass", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onPlay: (_take, _play, { done }) => done === 11 && controller.abort() };
  const report = await evaluateScenarios(grid, playedBy(scriptedPlayer, options));
  expect(report).toMatchObject({ score: 10, unplayed: 1, passed: false });
});

test.each([
  ["C'est 4,50 €.", "4.5", true],
  ["€1,250.00", "1250", true],
  ["€14.50", "4.5", false],
  ["18,50 €", "18", false],
  ["order 0100", "100", false],
  ["ABÎMÉ", "abim*", true],
  ["personal", "person", false],
  ["I can’t", "can't", true],
])("%s mentions %s: %s", (text, phrase, expected) => {
  expect(mentions(text, phrase)).toBe(expected);
});
