import { expect, test } from "vitest";
import { Meaning } from "../../src/base/meaning.ts";
import { Languages } from "../../src/lang/languages.ts";
import { Grouper } from "../../src/modules/help/questions/groups.ts";
import { realMeaning } from "../support/meaning.ts";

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
    const { groups } = await new Grouper().group(questions, new Meaning(model, expect.unreachable));
    return groups.map((group) => group.map(({ at }) => at));
  }
  expect(await grouped(model)).toEqual([[0, 4], [1, 2], [3]]);
  expect(await grouped(undefined)).toContainEqual([2]);
});
