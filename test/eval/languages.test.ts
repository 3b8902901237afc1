import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { mentions } from "../../src/eval/words.ts";
import { playWith, scenariosIn } from "./support.ts";

const GERMAN = "Guten Tag, wie kann ich Ihnen helfen?";
const ENGLISH = "Hello, how can I help you?";

async function scoreOf(messages, replies) {
  const turns = messages.map((text) => ({ say: text }));
  const [scenario] = scenariosIn(JSON.stringify({ name: "a", language: "de", turns, must: { ticket: "none" } }));
  return (
    await playWith(
      scenario,
      replies.map((text) => say(text)),
    )
  ).score;
}

test("a reply in another language costs a point, unless the customer changed to it", async () => {
  expect(await scoreOf(["Hallo"], [GERMAN])).toBe(2);
  expect(await scoreOf(["Hallo"], ["Meinen Sie das Set „Coffee with you“? Ich kann es gerne suchen."])).toBe(2);
  expect(await scoreOf(["Hallo"], [ENGLISH])).toBe(1);
  expect(await scoreOf(["Hallo"], ["Goedemiddag, hoe kan ik u helpen? Wat wilt u graag weten?"])).toBe(1);
  expect(await scoreOf(["Hallo", "Sorry, can we speak English please?"], [GERMAN, ENGLISH])).toBe(2);
});

test("an amount is found however a language groups its thousands", () => {
  for (const text of ["1.204,50 €", "€1,204.50", "1\u202f204,50 €"]) expect(mentions(text, "1204.5")).toBe(true);
});
