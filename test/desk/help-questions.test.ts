import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { DAY_MS } from "../../src/base/time.ts";
import { runPeriodic } from "../support/desk.ts";
import { folderWith } from "../support/help.ts";
import { testDesk } from "../support/server.ts";
import { staffMember } from "../support/staff.ts";

const WRAP = "Do you offer gift wrapping?";
const PAYPAL = "Do you accept PayPal?";
const SHIPPING = "How much is shipping?";

const withPages = () => ({ help: folderWith({ "delivery.md": "# Shipping costs\nShipping costs €5." }) });
const groupsOf = async (server) => (await server.admin("GET", "/help/questions")).json.groups;
const countsOf = async (server) => (await groupsOf(server)).map((it) => [it.question, it.conversations]);
const search = (query) => call("search_help", { query });

test.each([
  ["no pages", () => ({})],
  ["pages on other subjects", withPages],
])("guided mode with %s: questions are grouped, and leave when a page answers them", async (_name, config) => {
  const server = await testDesk({ model: undefined, config: config() });
  const [repeating, other] = [await server.talk(), await server.talk()];
  for (const text of [WRAP, WRAP, "asdf", "Hello", "Who are you?", "Where is my order?"]) await repeating.send(text);
  for (const text of ["do you offer gift wrapping", PAYPAL]) await other.send(text);
  await (await server.talk()).send("Is gift wrapping available?");

  const [wrapping, ...rest] = await groupsOf(server);
  expect([wrapping.conversations, wrapping.examples.length]).toEqual([3, 3]);
  expect(rest).toMatchObject([{ question: PAYPAL, examples: [{ conversation_id: other.id, was_quoted: false }] }]);

  await server.admin("PUT", "/help/pages/wrap", { title: WRAP, text: "Yes, it is available for €3.", version: 0 });
  expect(await countsOf(server)).toEqual([[PAYPAL, 1]]);
  await server.admin("DELETE", "/help/pages/wrap?version=1");
  expect(await groupsOf(server)).toHaveLength(2);

  const agent = await staffMember(server, "Kim");
  const dismissal = { question_ids: wrapping.question_ids, dismissed: true };
  expect((await agent("PUT", "/help/questions/dismissed", dismissal)).status).toBe(403);
  await server.admin("PUT", "/help/questions/dismissed", dismissal);
  expect((await agent("GET", "/help/questions")).json.groups).toMatchObject([{ question: PAYPAL }]);
  await server.admin("PUT", "/help/questions/dismissed", { ...dismissal, dismissed: false });
  expect(await groupsOf(server)).toHaveLength(2);
});

test("a model with no pages leaves a question unanswered, but not a greeting or what a tool answered", async () => {
  const server = await testDesk();
  const chat = await server.talk();
  await chat.send("Hello", say("Hello!"));
  await chat.send(SHIPPING, call("search_products", { query: "shipping" }), say("I found nothing."));
  await chat.send(PAYPAL, say("I do not know."));
  expect(await countsOf(server)).toEqual([[PAYPAL, 1]]);
});

test("a model's searches count by how the turn ended, under the customer's own words", async () => {
  const server = await testDesk({ config: withPages() });
  const handOff = call("transfer_to_human", { reason: "The pages do not say" });
  const long = `Dear team,\n\n${"It is for my aunt. ".repeat(30)}Could you\0 wrap it?\n\nKind regards\nAnna`;
  await (await server.talk()).send(long, search("gift wrapping"), say("The pages do not say."));
  await (await server.talk()).send(SHIPPING, search("zzz"), search("shipping costs"), say("It is €5."));
  await (await server.talk()).send("And to Norway?", search("shipping costs"), handOff);
  expect((await groupsOf(server)).map(({ examples: [it] }) => [it.text, it.was_quoted]).sort()).toEqual([
    ["And to Norway?", true],
    ["Could you wrap it?", false],
  ]);

  const page = { title: "Shipping costs", text: "Shipping costs €5, and €9 to Norway.", replaces: "delivery.md" };
  await server.admin("PUT", "/help/pages/own", { ...page, version: 0 });
  expect(await groupsOf(server)).toHaveLength(1);
});

test("asking for a person right after a quoted page counts against that page's question", async () => {
  const server = await testDesk({ model: undefined, config: withPages() });
  const [content, unhappy] = [await server.talk(), await server.talk()];
  for (const text of [SHIPPING, "Thanks", "I want to talk to a person"]) await content.send(text);
  for (const text of [SHIPPING, "I want to talk to a person"]) await unhappy.send(text);
  expect(await groupsOf(server)).toMatchObject([
    { question: SHIPPING, examples: [{ conversation_id: unhappy.id, was_quoted: true }] },
  ]);
});

test("questions are exported, and go with their customer, with retention, and after 90 days", async () => {
  for (const [config, days] of [
    [{ retention_days: 8 }, 9],
    [{}, 91],
  ]) {
    const server = await testDesk({ model: undefined, config });
    const stored = () => server.store.database.sql.selectFrom("help_questions").select("text").execute();
    await (await server.talk("C001")).send(WRAP);
    await (await server.talk()).send(PAYPAL);
    await runPeriodic(server.desk);
    const { conversations } = (await server.admin("GET", "/customers/C001/export")).json;
    expect(conversations[0].unanswered_questions).toMatchObject([{ text: WRAP }]);

    await server.admin("DELETE", "/customers/C001");
    expect([await stored(), await countsOf(server)]).toEqual([[{ text: PAYPAL }], [[PAYPAL, 1]]]);
    server.clock.advance(days * DAY_MS);
    await runPeriodic(server.desk);
    expect(await stored()).toEqual([]);
  }
});
