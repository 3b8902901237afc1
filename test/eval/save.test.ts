import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importRecords } from "guichet/import";
import { createShop } from "guichet/shop";
import { openStore } from "guichet/store";
import { call, say, scriptedModel } from "guichet/testing";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Aliases } from "../../src/eval/save/aliases.ts";
import { commandInFolder } from "../support/command.ts";
import { quickCommand } from "../support/quick-command.ts";
import { withoutRandomIds } from "../support/random-ids.ts";

const address = { line1: "27 impasse des Glycines", postal_code: "35700", city: "Rennes", country: "France" };
const moved = { line1: "Ferme du Hibou", postal_code: "29200", city: "Brest", country: "France" };
const id = "helene.kervella@mail.test";
const order = (number, status) => ({
  id: number,
  customer_id: id,
  status,
  paid: 150,
  address,
  payment_ref: "pi_3Nq",
  payment_method: "pm_88x",
  parcels: [{ number: "6A20481937550" }],
  lines: [{ sku: "THE", name: "Thé", quantity: 3, unit_price: 50 }],
});
const RECORDS = {
  customers: [
    {
      id,
      email: id,
      name: "Hélène Kervella",
      address,
      payment_methods: [{ id: "pm_88x", kind: "card", label: "Visa 7731" }],
    },
  ],
  products: [{ sku: "THE", name: "Thé", price: 50, stock: 2 }],
  orders: [order("#58213", "delivered"), order("#58214", "pending")],
};

test("a saved conversation names nobody, and plays again from the shop as it was", async () => {
  const { folder, guichet, json } = quickCommand();
  const store = await openStore(join(folder, "guichet.db"));
  for (const [kind, records] of Object.entries(RECORDS)) await importRecords(store, kind, records);
  const model = scriptedModel([
    call("lookup_order", { order_id: "58213" }),
    say("Bonjour Hélène. Suivi : 6A20481937550, vers Rennes."),
    call("process_refund", { order_id: "#58213", amount: 90 }),
    call("change_order_address", { order_id: "#58214", ...moved }),
    call("create_order", { items: [{ sku: "THE", quantity: 2 }] }),
    call("transfer_to_human", { reason: "Rappeler Mme Kervella au 06 12 34 56 78" }),
  ]);
  const chat = await createShop({ store, model }).open({ user: id, locale: "fr" });
  await chat.send("Bonjour, je suis HELENE kervella (helene.kervella@mail.test). Où est la commande 58213 ?");
  await chat.confirm((await chat.send("Remboursez 90 € sur ma carte 7731.")).proposal.id);
  await chat.send("Envoyez la 58214 à la ferme du Hibou, 29200 Brest, et non au 27, impasse des Glycines.");
  await chat.send("oui");
  await chat.send("Et je veux 2 thés.");
  await chat.send("oui");
  await chat.send("Rappelez-moi au 06 12 34 56 78.");
  await chat.takeOver("sam", "Bonjour Hélène");
  await chat.send("Mon digicode est 4471.");
  await store.close();

  expect(await guichet(["eval", "save", "last", "case.yaml"])).toMatchObject({ code: 0 });
  const saved = readFileSync(join(folder, "case.yaml"), "utf8");
  expect(withoutRandomIds(saved)).not.toMatch(
    /h[eé]l[eè]ne|kervella|glycines|rennes|35700|hibou|brest|29200|5821|7731|pm_88|pi_3|6A204|34 56|4471/i,
  );
  const { must, turns } = parse(saved);
  expect(turns).toHaveLength(8);
  expect(must).toMatchObject({
    booked: [{ kind: "refund", amount: "90.00" }, { kind: "address_change" }, { kind: "order", items: { THE: 2 } }],
    ticket: {},
  });
  expect((await json(["eval", "case.yaml", "--scripted"])).scenarios).toMatchObject([{ score: 2, problems: [] }]);
  expect(await guichet(["eval", "save", "last", "case.yaml"])).toMatchObject({ code: 2 });
});

test("a saved conversation keeps its language, and a pressed button becomes its yes or no", async () => {
  const { folder, guichet, json } = commandInFolder();
  const store = await openStore(join(folder, "guichet.db"));
  for (const [kind, records] of Object.entries(RECORDS)) await importRecords(store, kind, records);
  const refund = (amount) => call("process_refund", { order_id: "#58213", amount });
  const chat = await createShop({ store, model: scriptedModel([refund(20), refund(30)]) }).open({ user: id });
  await chat.decline((await chat.send("Bitte erstatten Sie mir 20 € für meine Bestellung.")).proposal.id);
  await chat.confirm((await chat.send("Lieber 30 €, bitte.")).proposal.id);
  await store.close();

  await guichet(["eval", "save", "last", "case.yaml"]);
  const { language, turns } = parse(readFileSync(join(folder, "case.yaml"), "utf8"));
  expect([language, turns[1].say, turns[3].say]).toEqual(["de", "nein", "ja"]);
  const { scenarios } = await json(["eval", "case.yaml", "--scripted"]);
  expect(scenarios).toMatchObject([{ score: 2, plays: [{ language: "de" }] }]);
});

test.each([
  ["My name is Tom O'Neil, at 14 Old Mill Road, SW1A 2AA.", /Tom|Neil|Mill|SW1A/],
  ["Je m'appelle Éloïse Roux, 3 bis allée des Pins, 75011 Paris", /loïse|Roux|Pins|75011|Paris/],
  [
    "Ich heiße Jörg Brandt, Berliner Straße 14a, 50667 Köln, früher Lindenweg 3",
    /Jörg|Brandt|Berliner|14a|Köln|Linden/,
  ],
  ["Me llamo Inés Ortega, calle de la Luna, 7, 28004 Madrid", /Inés|Ortega|Luna|Madrid/],
  ["Mi chiamo Luca Ferri, via Giuseppe Verdi 21, 40126 Bologna", /Luca|Ferri|Verdi|Bologna/],
  ["Mijn naam is Sanne Visser, Kerkstraat 88, 1017 GP Amsterdam", /Sanne|Visser|Kerk|1017|Amsterdam/],
  ["Call +44 20 7946 0958 or (415) 867-5309, or see https://social.test/tom", /7946|5309|tom/],
  ["FR76 3000 6000 0112 3456 7890 189 or 4970 1012 3456 7890", /3000|189|4970|7890/],
])("details that no record has are replaced by their shape: %s", (text, details) => {
  expect(new Aliases().scrub(text)).not.toMatch(details);
});

test("amounts, quantities and dates are left alone", () => {
  const text = "3 cafés à 18,00 € le 2026-03-16, soit 12500 € pour 200 g, via PayPal 20 €";
  expect(new Aliases().scrub(text)).toBe(text);
});
