import fc from "fast-check";
import MiniSearch from "minisearch";
import { expect, test } from "vitest";
import { WordIndex } from "../../src/base/word-index.ts";
import { Languages } from "../../src/lang/languages.ts";
import { fold } from "../../src/lang/words.ts";
import { formsAmong } from "../../src/shop/plurals.ts";
import { initialsModel } from "../support/initials-model.ts";
import { load, testShop } from "../support/shop.ts";

const catalogue = (names) => ({
  currency: "EUR",
  customers: [],
  orders: [],
  products: Object.entries(names).map(([sku, name]) => ({ sku, name, price: "5.00", stock: 3 })),
});

async function search(t, query, locale = "en") {
  let found;
  const playedBy = async (turn) => {
    found = (await turn.call("search_products", { query })).output.products.map(({ sku }) => sku);
    turn.say("Searched.");
  };
  await (await t.shop.open({ locale })).send("Search", { playedBy });
  return found;
}

test("search forgives case, accents, plurals and typos", async () => {
  const names = {
    CAF: "Café 1 kg",
    MOU: "Moulin à café",
    CHO: "Chocolat noir 200 g",
    TEA: "Thé vert",
    GAT: "Gâteau aux noix",
    BAT: "Spare battery",
    BOX: "Gift box",
    COE: "Cœur praliné",
    "X-9000": "Kettle",
  };
  const t = await testShop({ file: catalogue(names) });
  const expected = {
    "3 cafés": "CAF",
    CAFE: "CAF",
    "cafe 1kg": "CAF",
    "moulins a cafe": "MOU",
    "Avez-vous du chocolat ?": "CHO",
    chocolates: "CHO",
    chcolat: "CHO",
    choclat: "CHO",
    choco: "CHO",
    caffe: "CAF",
    thés: "TEA",
    the: "TEA",
    "the vert": "TEA",
    gateaux: "GAT",
    batteries: "BAT",
    boxes: "BOX",
    coeurs: "COE",
    "x-9000": "X-9000",
  };
  for (const [query, sku] of Object.entries(expected)) expect((await search(t, query))[0], query).toBe(sku);
  for (const query of ["vélo", "1 vélo", "", "'; drop table products; --"])
    expect(await search(t, query), query).toEqual([]);
});

const PLURALS = {
  en: `
  tray/trays toy/toys key/keys jersey/jerseys berry/berries fly/flies cookie/cookies tie/ties mug/mugs TV/TVs
  box/boxes axe/axes watch/watches brush/brushes glass/glasses quiz/quizzes bus/buses lens/lenses canvas/canvases
  vase/vases tomato/tomatoes photo/photos shoe/shoes knife/knives shelf/shelves scarf/scarves loaf/loaves leaf/leaves
  glove/gloves olive/olives valve/valves woman/women child/children foot/feet mouse/mice cactus/cacti cactus/cactuses`,
  fr: `sac/sacs thé/thés bougie/bougies tasse/tasses quiche/quiches clé/clés eau/eaux couteau/couteaux tuyau/tuyaux jeu/jeux
  bijou/bijoux pneu/pneus bocal/bocaux cheval/chevaux vitrail/vitraux éventail/éventails œil/yeux`,
  de: "Tasse/Tassen Buch/Bücher Stift/Stifte Uhr/Uhren Apfel/Äpfel Auto/Autos Album/Alben",
  es: "taza/tazas color/colores lápiz/lápices bombón/bombones",
  it: "tazza/tazze libro/libri bicchiere/bicchieri sacco/sacchi barca/barche arancia/arance",
  nl: "mok/mokken kopje/kopjes boek/boeken reep/repen doos/dozen fles/flessen ei/eieren",
};

test.each(Object.entries(PLURALS))("a singular and its plural find each other, and nothing else (%s)", (code, text) => {
  const language = new Languages().get(code);
  const pairs = fold(text)
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split("/"));
  const singulars = new Set([...pairs.map(([one]) => one), "chai", "chaise", "trait", "xs", "s"]);
  for (const [one, many] of pairs) {
    expect(new Set(formsAmong(singulars, many, language)), many).toEqual(new Set([one]));
    expect(formsAmong(new Set([many]), one, language), one).toContain(many);
  }
});

test("the conversation's stop words are left out, but not a size", async () => {
  const t = await testShop({ file: catalogue({ A: "Die cutter", B: "Tasse", L: "Shirt L", M: "Shirt M" }) });
  expect(await search(t, "die Tassen", "de")).toEqual(["B"]);
  expect(await search(t, "a die", "en")).toEqual(["A"]);
  expect((await search(t, "shirt M", "en"))[0]).toBe("M");
});

test("a plural finds its singular, and a singular its plural", async () => {
  const t = await testShop({
    file: catalogue({ A: "Oak tray", B: "Steak knives", C: "Train set", D: "Toys", E: "Tuyau" }),
  });
  for (const [query, sku] of Object.entries({ trays: "A", tray: "A", knife: "B", toy: "D", tuyaux: "E" }))
    expect(await search(t, query), query).toEqual([sku]);
});

test("search follows an import", async () => {
  const t = await testShop({ file: catalogue({ A: "Teapot" }) });
  expect(await search(t, "kettle")).toEqual([]);
  await load(t.store, catalogue({ B: "Kettle" }));
  expect(await search(t, "kettle")).toEqual(["B"]);
});

test("a new catalogue embeds only its new texts", async () => {
  const embeddings = initialsModel();
  const t = await testShop({ embeddings, file: catalogue({ A: "Kettle" }) });
  expect(await search(t, "Kessel")).toEqual(["A"]);
  await load(t.store, catalogue({ A: "Kettle", B: "Lamp" }));
  expect(await search(t, "Leuchte")).toEqual(["B"]);
  expect(embeddings.embedded.filter((text) => text === "Kettle")).toHaveLength(1);
});

test("a search goes by words while a large catalogue is being embedded", async () => {
  const names = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`J${n}`, `Jar ${n}`]));
  const t = await testShop({ embeddings: initialsModel(/^Jar/), file: catalogue({ ...names, K: "Kettle" }) });
  expect(await search(t, "shiny kettle")).toEqual(["K"]);
});

test("the index scores as MiniSearch does", () => {
  const words = (maxLength) => fc.array(fc.stringMatching(/^([abc]{1,5}|[12]{1,3})$/), { minLength: 1, maxLength });
  const documents = fc.array(fc.tuple(words(3), words(8)), { minLength: 1, maxLength: 30 });
  const typosOf = (term) => (/\d/.test(term) || term.length < 3 ? 0 : 1);

  const agrees = fc.property(documents, words(4), (all, query) => {
    const [ours, theirs] = [new WordIndex({ weights: [3, 1] }), new MiniSearch({ fields: ["name", "text"] })];
    for (const [id, [name, text]] of all.entries()) {
      ours.add([name, text]);
      theirs.add({ id, name: name.join(" "), text: text.join(" ") });
    }
    const expected = theirs.search(query.join(" "), { boost: { name: 3 }, prefix: true, fuzzy: typosOf });
    const wanted = query.map((term) => ({ term, asPrefix: true, typos: typosOf(term) }));
    const hits = ours.search(wanted, 5);
    expect(hits.map(({ score }) => score)).toEqual(expected.slice(0, 5).map(({ score }) => expect.closeTo(score)));
    for (const { document, score, termCount, fieldBits } of hits) {
      const same = expected.find(({ id }) => id === document);
      const fields = Object.values(same.match).flat();
      expect(score).toBeCloseTo(same.score);
      expect(termCount).toBe(same.queryTerms.length);
      expect(fieldBits).toBe((fields.includes("name") ? 1 : 0) + (fields.includes("text") ? 2 : 0));
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test("a word that thousands of documents have follows their changes, in any order", () => {
  const SIZE = 2000;
  const changes = fc.array(fc.tuple(fc.nat(SIZE - 1), fc.nat(3)), { minLength: 100 });
  const wordsWith = (count) => ["mug", ...Array(count).fill("tea")];
  function indexOf(counts) {
    const index = new WordIndex({ weights: [1] });
    for (const count of counts) index.add([wordsWith(count)]);
    return index;
  }
  const agrees = fc.property(changes, (all) => {
    const counts = Array.from({ length: SIZE }, (_, document) => document % 3);
    const index = indexOf(counts);
    for (const [document, count] of all) {
      index.rewrite(document, 0, wordsWith(counts[document]), wordsWith(count));
      counts[document] = count;
    }
    expect(index.scores([{ term: "tea" }])).toEqual(indexOf(counts).scores([{ term: "tea" }]));
  });
  fc.assert(agrees, { seed: 1, numRuns: 10 });
});
