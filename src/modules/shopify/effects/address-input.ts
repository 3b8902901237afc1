// Customers write the names of countries and regions, and Shopify takes codes.

import { foldAccents } from "../../../base/fold.ts";
import type { Address } from "../../../shop/records.ts";
import type { AddressNode } from "../queries.ts";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

let countries: Map<string, string> | undefined;

/** From its code, or its name in English or French. */
export function countryCode(country: string): string | undefined {
  countries ??= countriesByName();
  return countries.get(bare(country));
}

/** `known` is an address in the same country, which tells whether that has regions, and the code of one. */
export function addressInput(address: Address, known: AddressNode | null) {
  const { line1: address1, line2: address2, city, postalCode: zip, region } = address;
  const place = { address1, address2, city, zip, countryCode: countryCode(address.country) };
  if (!place.countryCode) return undefined;
  if (region === "" || (known && !known.provinceCode)) return place;
  if (known && bare(region) === bare(known.province ?? "")) return { ...place, provinceCode: known.provinceCode };
  return /^(?:[A-Z]{2}-)?[A-Z\d]{1,3}$/i.test(region) ? { ...place, provinceCode: region.toUpperCase() } : undefined;
}

function countriesByName(): Map<string, string> {
  const byName = new Map([
    ["usa", "US"],
    ["uk", "GB"],
  ]);
  for (const language of ["en", "fr"]) {
    const names = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    for (const code of ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second))) {
      const name = names.of(code);
      // An old code, such as FX for France, has the name of the one that replaced it.
      if (name && new Intl.Locale(`und-${code}`).region === code) byName.set(bare(name), code).set(bare(code), code);
    }
  }
  return byName;
}

function bare(text: string): string {
  return foldAccents(text).replace(/\P{L}/gu, "");
}
