import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { describeOpening } from "../../src/desk/hours.ts";
import { plainAnswer } from "../../src/lang/answers.ts";
import { en } from "../../src/lang/en/index.ts";
import { SHIPPED_LANGUAGES } from "../../src/lang/languages.ts";
import { counter } from "../shop/support.ts";

const PARTS = ["shop", "remedies", "runtime", "mcp", "desk"];
/** It has no words of its own. */
const WORDLESS = "desk.mail.subject";

/** By path, what each phrase says when it is given markers, and when it is given zeros, which some word differently. */
function textsOf(phrase, path: string): [string, string][] {
  if (typeof phrase === "string") return [[path, phrase]];
  if (typeof phrase !== "function") return Object.entries(phrase).flatMap(([key, it]) => textsOf(it, `${path}.${key}`));
  return [
    [path, phrase("<0>", "<1>", "<2>", "<3>")],
    [`${path} with zeros`, String(phrase(0, 0, 0, 0))],
  ];
}

const allTexts = ({ phrases }) => new Map(PARTS.flatMap((part) => textsOf(phrases[part], part)));
const markersIn = (text = "") => (text.match(/<\d>/g) ?? []).sort();
const sentencesIn = (text = "") => text.split(/(?<=[.?])\s+/).filter((sentence) => /\p{L}/u.test(sentence));

describe.each(SHIPPED_LANGUAGES.filter(({ code }) => code !== "en"))("$code", (language) => {
  test("every phrase uses the arguments that the English does, and no sentence is left in English", () => {
    const texts = allTexts(language);
    for (const [path, english] of allTexts(en)) {
      const text = texts.get(path);
      expect(text, path).toBeTruthy();
      expect(markersIn(text), path).toEqual(markersIn(english));
      if (path.startsWith(WORDLESS)) continue;
      for (const sentence of sentencesIn(text)) expect(sentencesIn(english), path).not.toContain(sentence);
    }
  });
});

test.each([
  ["en", /refund/i, "€12.50", "your card 4242"],
  ["fr", /rembours/i, "12,50 €", "votre carte 4242"],
  ["de", /erstatt/i, "12,50 €", "auf Ihre Karte 4242"],
  ["es", /reembolso/i, "12,50 €", "su tarjeta 4242"],
  ["it", /rimborso/i, "12,50 €", "sulla Sua carta 4242"],
  ["nl", /terugbetaling/i, "€ 12,50", "uw kaart 4242"],
])("a refund is recapped, accepted and receipted in %s", async (code, word, amount, method) => {
  const t = await counter();
  const chat = await t.shop.open({ user: "ann", locale: code });
  const playedBy = (turn) => turn.call("process_refund", { order_id: "home", amount: 12.5 });
  const recap = (await chat.send("12.50", { playedBy })).reply.replace(/\s/g, " ");
  expect(recap).toMatch(word);
  expect(recap).toContain(amount);
  expect(recap).toContain(method);

  // The answers that the recap names are this language's own.
  const [, yes, no] = /\((\S+) \/ (\S+)\)$/.exec(recap);
  const language = SHIPPED_LANGUAGES.find((it) => it.code === code);
  expect(plainAnswer(no, language, [language])).toBe("no");
  expect(plainAnswer(yes, language, [language])).toBe("yes");
  const { receipts } = await chat.send(yes);
  expect(receipts).toHaveLength(1);
  expect(receipts[0].summary).toMatch(word);
  expect(receipts[0].summary.replace(/\s/g, " ")).toContain(amount);
  expect(await t.refunds()).toEqual(["card 12.50"]);
});

test.each([
  ["en", /Monday,? 2 March/],
  ["fr", /lundi 2 mars/],
  ["de", /Montag, 2\. März/],
  ["es", /lunes, 2 de marzo/],
  ["it", /lunedì 2 marzo/],
  ["nl", /maandag 2 maart/],
])("the next opening is dated in %s", (code, date) => {
  const { hours } = parseConfig({ hours: { time_zone: "Europe/Paris", monday: "09:00-18:00" } });
  expect(describeOpening(Date.parse("2026-03-02T08:00Z"), hours, code)).toMatch(date);
});
