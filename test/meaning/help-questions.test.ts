import { expect, test } from "vitest";
import { Meaning } from "../../src/base/meaning.ts";
import { Languages } from "../../src/lang/languages.ts";
import { groupQuestions } from "../../src/modules/help/questions/groups.ts";
import { realMeaning } from "../support/meaning.ts";
import { testDesk } from "../support/server.ts";

const model = realMeaning();

test("meaning groups questions that share no word, and keeps other subjects apart", async () => {
  const asked = [
    ["en", "Is your packaging recyclable?"],
    ["en", "Do you have any job openings?"],
    ["es", "¿Tienen ofertas de trabajo?"],
    ["en", "Do you accept PayPal?"],
    ["fr", "Vos emballages sont-ils recyclables ?"],
  ];
  const languages = new Languages();
  const questions = asked.map(([code, text], at) => ({ at, text, language: languages.get(code) }));
  async function grouped(model) {
    const meaning = new Meaning(model, expect.unreachable);
    const embedded = await meaning.vectorsOf(questions.map(({ text }) => text));
    const vectors = embedded && new Map(questions.map(({ at, text }) => [text, embedded[at]]));
    const { groups } = await groupQuestions(questions, meaning, vectors);
    return groups.map((group) => group.map(({ at }) => at));
  }
  expect(await grouped(model)).toEqual([[0, 4], [1, 2], [3]]);
  expect(await grouped(undefined)).toContainEqual([2]);
});

test("a list goes by meaning once the model is there, and a saved page has no question embedded again", async () => {
  const asked = "Do you have any job openings?";
  const embedded = [];
  let isInstalled = false;
  const embeddings = Object.create(model, {
    isInstalled: { value: () => isInstalled },
    doEmbed: { value: (options) => embedded.push(...options.values) && model.doEmbed(options) },
  });
  const server = await testDesk({ model: undefined, embeddings });
  const save = (title, text) => server.admin("PUT", `/help/pages/${title}`, { title, text, version: 0 });
  const listed = async () => (await server.admin("GET", "/help/questions")).json.groups.map(({ question }) => question);
  await (await server.talk()).send(asked);
  await save("Careers", "We are recruiting, and list our vacancies here.");
  expect(await listed()).toEqual([asked]);

  isInstalled = true;
  await expect.poll(listed, { timeout: 60_000 }).toEqual([]);
  embedded.length = 0;
  await save("Cards", "We take all cards.");
  expect([await listed(), embedded.includes(asked)]).toEqual([[], false]);
});
