import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { testDesk } from "../support/server.ts";

const config = { help: `${ROOT}demo/help` };

test("guided mode quotes the right passage with its source, or offers a person", async () => {
  const { talk } = await testDesk({ model: undefined, config });
  const extraFor = async (question) => (await (await talk()).send(question)).messages[0].extra;
  const sources = {
    "How much is shipping?": /^Delivery › Shipping costs/,
    "What is your return policy?": /Return policy$/,
    "Livrez-vous en Belgique ?": /^Livraison › Pays/,
    "Quel est le délai de remboursement ?": /Délai de remboursement$/,
  };
  for (const [question, source] of Object.entries(sources))
    expect((await extraFor(question)).sources[0].source).toMatch(source);
  const unknown = await extraFor("Do you offer gift wrapping?");
  expect([unknown.sources, unknown.buttons[0].choice.kind]).toEqual([undefined, "person"]);
});

test("a model's answer carries the passages that it was given in that turn, and no others", async () => {
  const chat = await (await testDesk({ config })).talk();
  const turn = await chat.send(
    "Is delivery free?",
    call("search_help", { query: "shipping costs" }),
    say("It is €7.90."),
  );
  expect(turn.messages[0].extra.sources[0].text).toContain("€7.90");
  await chat.send("Thank you", say("You are welcome."));
  expect((await chat.transcript()).messages.map(({ extra }) => Boolean(extra))).toEqual([false, true, false, false]);
});

test("with no pages, the model is offered no such tool", async () => {
  const { talk, model } = await testDesk();
  await (await talk()).send("Hello", say("Hello!"));
  expect(model.requests[0].tools).not.toContain("search_help");
});
