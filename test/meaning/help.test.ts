import { expect, test } from "vitest";
import { folderSources } from "../../src/modules/help/folder.ts";
import { ROOT } from "../support/command.ts";
import { folderWith, searchOf } from "../support/help.ts";
import { realMeaning } from "../support/meaning.ts";

const model = realMeaning();

test("the demo shop answers in the customer's language, and admits what its pages do not say", async () => {
  const { first } = searchOf(folderSources(`${ROOT}demo/help`), model);
  expect(await first("puis-je payer par carte ?", "fr")).toBe("Paiement");
  expect(await first("grinder warranty", "fr")).toBe("Garantie des moulins");
  for (const query of ["Do you offer gift wrapping?", "Wie lösche ich mein Konto?", "hello"])
    expect(await first(query), query).toBeUndefined();
});

test("meaning finds a sentence at the end of a long passage, with no word in common", async () => {
  const history = "Our family has run this house since the spring of a cold year long ago. ".repeat(15);
  const sources = folderSources(
    folderWith({
      "a.md": `# Pets\n${history}Dogs and cats are welcome.`,
      "b.md": "# Parking\nCars may stand in the yard.",
    }),
  );
  const question = "Sind Hunde und Katzen willkommen?";
  expect(await searchOf(sources).first(question, "de")).toBeUndefined();
  const { first } = searchOf(sources, model);
  await expect.poll(() => first(question, "de"), { timeout: 50_000 }).toBe("Pets");
});
