// Customers and shops' files write a country as a code or as a name, in any language.

import type { Language } from "../lang/language.ts";
import { SHIPPED_LANGUAGES } from "../lang/languages.ts";
import { cached, wordsOf } from "../lang/words.ts";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** `Intl` has names for these too, such as "Eurozone" and "Unknown Region". */
const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

let known: { codes: Set<string>; byName: Map<string, string> } | undefined;

const namesIn = cached(({ code }: Language) => new Intl.DisplayNames([code, "en"], { type: "region" }));

/** The ISO 3166 code, from that code or from the country's name in any shipped language. */
export function countryCode(country: string): string | undefined {
  known ??= readCountries();
  // A code comes first, since "RU" is also short for the United Kingdom in Spanish.
  const asCode = country.trim().toUpperCase();
  return known.codes.has(asCode) ? asCode : known.byName.get(keyOf(country));
}

/** A country that is not recognised stays as it was written. */
export function countryName(country: string, language: Language): string {
  const code = countryCode(country);
  return (code && namesIn(language).of(code)) ?? country;
}

function readCountries() {
  const english = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  // An old code, such as FX for France, has the name of the one that replaced it.
  const isCurrent = (code: string) => new Intl.Locale(`und-${code}`).region === code;
  const pairs = ALPHABET.flatMap((first) => ALPHABET.map((second) => first + second));
  const codes = pairs.filter((code) => english.of(code) && isCurrent(code) && !NOT_COUNTRIES.includes(code));

  const byName = new Map<string, string>();
  for (const language of SHIPPED_LANGUAGES) {
    for (const style of ["long", "short"] as const) {
      const names = new Intl.DisplayNames(language.code, { type: "region", style });
      for (const code of codes) {
        const key = keyOf(names.of(code) ?? code);
        if (!byName.has(key)) byName.set(key, code);
      }
    }
  }
  return { codes: new Set(codes), byName };
}

function keyOf(name: string): string {
  return wordsOf(name).join("");
}
