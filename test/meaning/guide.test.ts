import { expect, test } from "vitest";
import { classifierOf } from "../../src/modules/guide/learning/classifier.ts";
import { after, buttonsOf, expectTotals, guided, intentOf } from "../support/guide.ts";
import { realMeaning } from "../support/meaning.ts";

const embeddings = realMeaning();

test("meaning finds what words cannot, and never makes a recap alone", async () => {
  const desk = await guided({ embeddings });
  await expect.poll(() => classifierOf(desk.desk).prepare(), { timeout: 90_000 }).toBe(true);
  const intents = {
    "Onde está a minha encomenda?": "track",
    "Chcę odzyskać swoje pieniądze": "refund",
    "Siparişimi iptal etmek istiyorum": "cancel",
    "Have it go to where my sister lives": "address",
  };
  for (const [text, intent] of Object.entries(intents)) {
    const turn = await after(desk, text);
    expect([intentOf(turn), turn.state], text).toEqual([intent, "open"]);
  }
  await expectTotals(desk, {
    "Siparişimi iptal etmek istiyorum|@Cancel": "24.00",
    "Do not cancel order 0105": null,
    "remboursez 12€50 sur la commande 0100": "12.50",
    "2 cafés 1 kg et 3 chocolats noirs|plutôt 4 cafés 1 kg": "85.50",
  });
});

test("products are found across languages, and nonsense finds none", async () => {
  const { desk } = await guided({ embeddings });
  async function search(query) {
    let found = [];
    const playedBy = async (turn) => {
      found = (await turn.call("search_products", { query })).output.products.map(({ sku }) => sku);
      turn.say("Searched.");
    };
    await (await desk.shop.open()).send("Search", { playedBy });
    return found;
  }
  const skus = { "dunkle Schokolade": "CHOCO-NOIR", Milchschokolade: "CHOCO-LAIT", "chocolate negro": "CHOCO-NOIR" };
  for (const [query, sku] of Object.entries(skus)) expect((await search(query))[0], query).toBe(sku);
  for (const query of ["asdf qwer", "blah", "lorem ipsum", "gloubi", "vélo", "laptop"])
    expect(await search(query), query).toEqual([]);

  const asked = await after({ desk }, "de: 2 dunkle Schokoladen");
  expect([asked.proposal, buttonsOf(asked)[0].choice.items]).toEqual([null, [{ quantity: 2, sku: "CHOCO-NOIR" }]]);
});
