import { createRuntime, defineAgent } from "guichet";
import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { balance, handoff, pay, paying, read, testBank } from "../support/bank.ts";

/** The conversation's language after each of these messages. */
async function languagesAfter(language, messages, options = {}) {
  const { runtime, model } = testBank(options);
  const chat = await runtime.open({ user: "ann", language });
  const languages = [];
  for (const message of messages) {
    model.play(say("Hm."));
    await chat.send(message);
    languages.push((await chat.transcript()).language);
  }
  return languages;
}

test.each([
  ["fr", "Où est ma commande ?"],
  ["de", "Wo ist meine Bestellung?"],
  ["es", "¿Dónde está mi pedido?"],
  ["it", "Dov'è il mio ordine?"],
  ["nl", "Waar is mijn bestelling?"],
])("a customer who clearly changes to %s is followed, and followed back", async (code, message) => {
  expect(await languagesAfter("en", ["Where is my order?", message, "0100", "Can you help me in English?"])).toEqual([
    "en",
    code,
    code,
    "en",
  ]);
});

test.each([
  "400 La Brea Ave, Los Angeles, CA 90036",
  "12 rue de la Paix, Paris",
  "4 Mon Repos Road",
  "Calle de la Cruz 3",
  "Via del Corso 1",
  "Van der Helstplein 2",
  "Mon Repos Road 4",
  "Une Vie perfume",
  "Het Kwartier 4, Gent",
  "Café 1 kg",
  "2 × Chocolat au lait",
  "je.suis@example.com",
  "red hat",
  "soy",
  "ok",
  "no",
])("%j leaves a conversation in English", async (message) => {
  expect(await languagesAfter("en", [message])).toEqual(["en"]);
});

test.each([
  ["fr", "12 rue du Moulin, Lyon"],
  ["fr", "du café"],
  ["de", "Order 0100"],
  ["de", "sorry"],
])("in %s, %j changes nothing", async (language, message) => {
  expect(await languagesAfter(language, [message])).toEqual([language]);
});

test("a greeting is enough on a page in another language, and an accent where no language was named", async () => {
  expect([await languagesAfter("en", ["Bonjour !"]), await languagesAfter(undefined, ["3 cafés"])]).toEqual([
    ["fr"],
    ["fr"],
  ]);
});

test("one foreign word is not a change, once the customer has shown a language", async () => {
  expect(await languagesAfter("de-AT", ["Ich habe eine Frage", "order 0100", "merci", "thanks"])).toEqual([
    "de",
    "de",
    "de",
    "de",
  ]);
});

test("a press on a button never changes the language", async () => {
  const chat = await testBank().runtime.open({ language: "en" });
  await chat.send("Je voudrais mon café", { playedBy: (turn) => turn.say("Hm.") });
  expect((await chat.transcript()).language).toBe("en");
});

test("a tool gets the language, and a locale that is still English or French", async () => {
  const seen = [];
  const spy = read("spy", (_input, { locale, languageCode }) => seen.push([locale, languageCode]));
  const { runtime, model } = testBank({ tools: [spy] });
  for (const language of ["de", "fr-CA", "pl"]) {
    model.play(call("spy"), say("Hm."));
    await (await runtime.open({ user: "ann", language })).send("1");
  }
  expect(seen).toEqual([
    ["en", "de"],
    ["fr", "fr"],
    ["en", "en"],
  ]);
});

async function paymentsAfter(language, answer, options = {}) {
  const bank = testBank(options);
  const chat = await bank.runtime.open({ user: "ann", language });
  bank.model.play(paying(5), say("Hm."));
  const recap = await chat.send("5");
  const { state } = await chat.send(answer);
  return { paid: bank.payments().length, state, recap: recap.reply, language: (await chat.transcript()).language };
}

test.each([
  ["de", "Ja, bitte!"],
  ["es", "¡Sí, gracias!"],
  ["it", "sì va bene"],
  ["nl", "ja graag"],
  ["de", "yes"],
  ["en", "oui merci"],
])("in %s, %j confirms", async (language, answer) => {
  expect(await paymentsAfter(language, answer)).toMatchObject({ paid: 1, language });
});

test.each([
  ["de", "Nein danke"],
  ["es", "no, gracias"],
  ["nl", "liever niet"],
  ["de", "bitte nicht"],
])("in %s, %j declines", async (language, answer) => {
  expect(await paymentsAfter(language, answer)).toMatchObject({ paid: 0, state: "open" });
});

test.each([
  ["de", "ja aber nur 3"],
  ["de", "ja nein"],
  ["es", "y"],
  ["es", "¿sí?"],
  ["it", "grazie"],
  ["nl", "ja maar"],
  ["fr", "oui, si..."],
  ["fr", "si"],
  ["es", "y si"],
  ["es", "ja ja ja"],
  ["en", "Dale"],
  ["en", "yes..."],
])("in %s, %j is no answer", async (language, answer) => {
  expect(await paymentsAfter(language, answer)).toMatchObject({ paid: 0, state: "awaiting_confirmation" });
});

test("staff read a ticket's reason in their own language", async () => {
  const bank = testBank({ tools: [balance, pay, handoff], staffLocale: "fr" });
  bank.model.play(say("Hm."));
  await (await bank.runtime.open({ user: "ann", language: "de" })).send("Ich möchte mit einem Menschen sprechen");
  expect(JSON.stringify(bank.tickets())).toMatch(/L'assistant/);
});

describe("an added language", () => {
  const polish = {
    code: "pl",
    words: { yes: ["tak", "no"], no: ["nie"], telltale: ["gdzie", "moje", "zamówienie"] },
    phrases: { runtime: { confirm: "Potwierdzasz? (tak / nie)" } },
  };
  const options = { languages: [polish] };

  test("asks and takes consent in its own words, which come before those of the others", async () => {
    expect(await paymentsAfter("pl", "tak", options)).toMatchObject({
      paid: 1,
      recap: expect.stringContaining("Potwierdzasz"),
    });
    expect(await paymentsAfter("pl", "no", options)).toMatchObject({ paid: 1 });
    expect(await paymentsAfter("en", "no", options)).toMatchObject({ paid: 0, state: "open" });
  });

  test("lends no yes to a language in which that word means thanks, and keeps its own marks", async () => {
    const danish = { code: "da", words: { yes: ["ja"], no: ["nej"], courtesy: ["tak"] } };
    const hindi = { code: "hi", words: { yes: ["हाँ"], no: ["नहीं"] } };
    const paid = async (language, answer) =>
      (await paymentsAfter(language, answer, { languages: [polish, danish, hindi] })).paid;
    expect([await paid("da", "tak"), await paid("hi", "है"), await paid("hi", "हाँ")]).toEqual([0, 0, 1]);
  });

  test("is recognised", async () => {
    expect(await languagesAfter("en", ["Gdzie jest moje zamówienie?"], options)).toEqual(["pl"]);
  });

  test("gives way to English once it is removed", async () => {
    const bank = testBank(options);
    const { id } = await bank.runtime.open({ user: "ann", language: "pl" });
    bank.model.play(paying(5));
    expect((await bank.restart({ languages: [] }).conversation(id).send("5")).reply).toMatch(/yes/);
  });

  test.each([
    [{ code: "Polish" }, /"Polish"/],
    [{ code: "pl" }, /words\.yes/],
    [{ ...polish, words: { yes: ["👍"], no: ["nie"] } }, /words\.yes/],
    [{ ...polish, phrases: { runtime: { confrim: "?" } } }, /confrim/],
    [{ ...polish, phrases: { runtime: { rejected: "Nie." } } }, /rejected must be a function/],
  ])("%j is refused by name", (language, cause) => {
    const agents = [defineAgent({ name: "a", instructions: "", tools: [] })];
    expect(() => createRuntime({ agents, languages: [language] })).toThrow(cause);
  });
});
