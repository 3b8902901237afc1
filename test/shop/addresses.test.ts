import { expect, test } from "vitest";
import { Languages, SHIPPED_LANGUAGES } from "../../src/lang/languages.ts";
import { addressInput } from "../../src/modules/shopify/effects/address-input.ts";
import { addressText } from "../../src/shop/address-text.ts";
import { countryCode, countryName } from "../../src/shop/countries.ts";
import { counter } from "./support.ts";

const address = (city, region, postalCode, country) => ({
  line1: "1 A St",
  line2: "",
  city,
  region,
  postalCode,
  country,
});

test.each([
  ["en", address("Los Angeles", "CA", "90036", "USA"), "Los Angeles, CA 90036, United States"],
  ["fr", address("London", "", "SW1A 1AA", "U.K."), "London SW1A 1AA, Royaume-Uni"],
  ["de", address("Lyon", "", "69003", "fr"), "69003 Lyon, Frankreich"],
  ["nl", address("Milano", "MI", "20121", "Italien"), "20121 Milano MI, Italië"],
  ["es", address("Sydney", "NSW", "2000", "Australie"), "Sydney NSW 2000, Australia"],
  ["it", address("Dubai", "", "", "AE"), "Dubai, Emirati Arabi Uniti"],
  ["en", address("Cair", "East", "12", "Narnia"), "12 Cair, East, Narnia"],
])("in %s, an address follows its own country (%#)", (code, given, place) => {
  expect(addressText(given, new Languages().get(code))).toBe(`1 A St, ${place}`);
});

test("no country's name, in any shipped language, is taken for another country", () => {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((a) => letters.map((b) => a + b)).filter((code) => countryCode(code) === code);
  expect(codes.length).toBeGreaterThan(240);
  const misread = SHIPPED_LANGUAGES.flatMap((language) =>
    codes.map((code) => [code, countryName(code, language)]).filter(([code, name]) => countryCode(name) !== code),
  );
  expect(misread).toEqual([]);
});

test.each([
  ["osterreich", "AT"],
  ["Países Bajos", "NL"],
  ["EE. UU.", "US"],
  ["RU", "RU"],
  ["N/A", undefined],
])("Shopify is given the code of %s", (country, code) => {
  expect(addressInput(address("Town", "", "1000", country), null)?.countryCode).toBe(code);
});

test("an address is stored as it was given, however it is shown", async () => {
  const t = await counter();
  const given = { line1: "1 A St", city: "Gent", postal_code: "9000", country: "Belgien" };
  const { proposal, confirm } = await t.propose("change_order_address", { order_id: "open", ...given });
  expect(proposal.summary).toContain("9000 Gent, Belgium");
  expect((await confirm()).reply).toContain("9000 Gent, Belgium");
  expect((await t.order("open")).address).toMatchObject(given);
});
