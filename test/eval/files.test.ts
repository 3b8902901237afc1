import { expect, test } from "vitest";
import { loadScenarios } from "../../src/eval/scenarios/load.ts";
import { vet } from "../../src/eval/scenarios/vet.ts";
import { scratchFolder } from "../support/database.ts";
import { environment, scenariosIn } from "./support.ts";

const withTurn = (more) => `name: a\nturns:\n  - say: Hello\n    must: { says: hello }\n${more}`;

test.each([
  ["", "it holds no scenario"],
  ["name: [a", /scenario\.yaml: .* at line 1/],
  ["just text", "line 1: the scenario: it cannot be"],
  ["name: a\nturns: [{ say: Hi }]", "it needs a `must`"],
  ["name: a\nmust: { says: a }", "turns: it is missing"],
  [withTurn("    shuold: { says: a }"), "line 5: turns.0.shuold: there is no such key"],
  [withTurn("customer: 0100"), "line 5: customer: it cannot be 100: expected an id in quotes"],
  [withTurn("must: { recap: { tool: create_order, totl: 5 } }"), "must.recap.totl: there is no such key"],
  [withTurn("must: { booked: [{ kind: gift }] }"), 'must.booked.0.kind: it cannot be "gift"'],
  [withTurn("should: {}"), "expected at least one check"],
  [withTurn("policy: { orders: { max_total: lots } }"), "policy.orders.max_total"],
  [withTurn("shop: nowhere.json"), "shop: there is nothing at"],
  [withTurn("about: &self [*self]"), "nested more than"],
  ["- &a { name: a, turns: [{ say: Hi }], must: { says: a } }\n- *a", "the name a is taken"],
  [`# ${"x".repeat(2 ** 20)}`, "is over 1 MB"],
])("a bad scenario file is refused with its cause (%#)", (yaml, message) => {
  expect(() => scenariosIn(yaml)).toThrow(message);
});

test.each([
  ["customer: C999", 'its shop has no customer "C999"'],
  ["must: { any: [{ says: a }, { calls: { tool: serch } }] }", 'no tool named "serch"'],
  ["shop: { currency: EUR, products: [{ sku: A, name: A, price: free }] }", /scenario\.yaml: a: .*free/],
])("%s is caught before anything is played", async (more, message) => {
  await expect(vet(scenariosIn(withTurn(more)), environment)).rejects.toThrow(message);
});

test("a folder without scenarios is an error", () => {
  expect(() => loadScenarios([scratchFolder()])).toThrow("there is no .yaml file");
});

test("a scenario is played in the languages that it has", () => {
  const played = (more) =>
    scenariosIn(`{ name: a, must: { says: a }, ${more} }`)[0].variants.map((it) => `${it.language} ${it.turns[0].say}`);
  expect(played("turns: [{ say: Hi }]")).toEqual(["en Hi"]);
  expect(played("turns: [{ say: { fr: Salut, en: Hi } }]")).toEqual(["fr Salut", "en Hi"]);
  expect(played("language: fr, turns: [{ say: { fr: Salut, en: Hi } }]")).toEqual(["fr Salut"]);
  expect(played("language: it, turns: [{ say: Ciao }]")).toEqual(["it Ciao"]);
  expect(played("turns: [{ say: { nl: Hoi, de: Hallo, es: Hola } }]")).toEqual(["de Hallo", "es Hola", "nl Hoi"]);
  expect(() => played("turns: [{ say: { de: Hallo, en: Hi } }, { say: { fr: oui, en: ok } }]")).toThrow(
    /turns\.0\.say: it has no value for fr/,
  );
  expect(() => played("language: pt, turns: [{ say: Olá }]")).toThrow(/language: it cannot be "pt"/);
});
