import { expect, test } from "vitest";
import { folderSources } from "../../src/modules/help/folder.ts";
import { ROOT } from "../support/command.ts";
import { folderWith, searchOf } from "../support/help.ts";

const demo = () => folderSources(`${ROOT}demo/help`);
const RATES = `# Delivery
## Zones
| Where | Fee |
|---|---|
| Belgium, South Korea | €4 |
## Holiday
We close in August, and ship nothing then.`;

test("a table is found by a country in it, in any language", async () => {
  const { first } = searchOf(folderSources(folderWith({ "delivery.md": RATES })));
  for (const query of ["shipping Belgium", "Versand Belgien", "shipping Belgien", "livraison Corée du Sud"])
    expect(await first(query), query).toBe("Zones");
  expect(await first("holidays")).toBe("Holiday");
});

test.each([
  ["fr", "puis-je payer par carte ?", "Paiement"],
  ["fr", "shipping costs", "Frais de port, prix et coût"],
  ["en", "frais de port", "Shipping costs, prices and fees"],
  ["en", "waranty", "Grinder warranty"],
  ["en", "Do you have a loyalty programme?", undefined],
  ["en", "hello", undefined],
  ["en", "", undefined],
])("by words alone, a customer in %s who asks %j gets %s", async (language, query, heading) => {
  expect(await searchOf(demo()).first(query, language)).toBe(heading);
});

test("a page in another language is given when the customer's has nothing as good", async () => {
  const files = { "en/rates.md": "# Shipping costs\nIt is €4.", "de/versand.md": "# Versand\nWir packen mit Papier." };
  expect(await searchOf(folderSources(folderWith(files))).first("Versandkosten", "de")).toBe("Shipping costs");
});

test("a model that fails leaves the search to words", async () => {
  const model = { maxEmbeddingsPerCall: 16, doEmbed: () => Promise.reject(new Error("down")) };
  const { first, warnings } = searchOf(demo(), model);
  expect(await first("return policy")).toBe("Return policy");
  expect(warnings).toHaveLength(1);
});
