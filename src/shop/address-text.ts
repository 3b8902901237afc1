import type { Language } from "../lang/language.ts";
import { countryCode, countryName } from "./countries.ts";
import type { Address } from "./records.ts";

/** The countries that write the postal code after the city, as in "Los Angeles, CA 90036" and "London SW1A 1AA". */
const POSTAL_CODE_LAST = new Set(
  "AU BR CA CN CO EG GB GG GI HK ID IE IM IN JE JP KR MT NG NZ PK PR SA SG TH TW US VN ZA".split(" "),
);

/** The countries that put no comma before the region, as in "20121 Milano MI" and "Sydney NSW 2000". */
const REGION_WITHOUT_COMMA = new Set(["AU", "IT"]);

/** On one line, in the order of the address's own country, which is named in the reader's language. */
export function addressText(address: Address, language: Language): string {
  const { line1, line2, postalCode, city, region, country } = address;
  const code = countryCode(country) ?? "";
  const town = joined([city, region], REGION_WITHOUT_COMMA.has(code) ? " " : ", ");
  const place = joined(POSTAL_CODE_LAST.has(code) ? [town, postalCode] : [postalCode, town], " ");
  return joined([line1, line2, place, countryName(country, language)], ", ");
}

function joined(parts: readonly string[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}
