// An address as it is written on a parcel: the street, then the postcode and the town in either order, then the country.
import type { TypedAddress } from "../../../desk/buttons.ts";
import { countryCode } from "../../../shop/countries.ts";

/** The most that the shop's tools take. */
const MAX_CHARS = { line: 100, town: 60 };

const POSTCODE = [
  String.raw`[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}`, // United Kingdom
  String.raw`[A-Z]\d[A-Z] ?\d[A-Z]\d`, // Canada
  String.raw`[A-Z]\d[\dW] ?[A-Z\d]{4}`, // Ireland
  String.raw`\d{4,5}-\d{3,4}|\d{2}-\d{3}`, // Portugal, the United States, Poland
  // The Netherlands. In "2300 La Chaux-de-Fonds", the two letters belong to the town.
  String.raw`\d{4} ?(?!L[AE] |DE |ST |EL )[A-Z]{2}`,
  String.raw`\d{4,5}`,
].join("|");
const AROUND_POSTCODE = new RegExp(`^(?:(.*) )?(${POSTCODE})(?: (.*))?$`, "i");
const REGION = /^[A-Z]{2,3}$/;
const HOUSE_NUMBER = /^\d+ ?\p{L}?$/u;

/** Undefined unless the text has a street, a postcode and a town. What comes before a colon only introduces it. */
export function addressIn(text: string): TypedAddress | undefined {
  const parts = text
    .slice(text.lastIndexOf(":") + 1)
    .split(/[,;\n]/)
    .map((part) => part.replace(/\s+/g, " ").replace(/^ |[ .!]+$/g, ""))
    .filter(Boolean);
  const country = countryNamed(parts.at(-1) ?? "");
  if (country) parts.pop();

  const at = parts.findLastIndex((part) => AROUND_POSTCODE.test(part));
  const [, before, postcode, after] = AROUND_POSTCODE.exec(parts[at] ?? "") ?? [];
  if (!postcode) return undefined;
  const street = parts.slice(0, at);
  const region = before && !after && REGION.test(before) ? before : undefined;
  // "5 rue Hugo 75011 Paris" has no comma between its street and its town.
  if (before && after) street.push(before);
  const isTownNext = !before && street.length < 2;
  const city =
    after ?? (region ? undefined : before) ?? (isTownNext ? parts[at + 1] : townBeside(street, parts[at + 1]));

  if (HOUSE_NUMBER.test(street[1] ?? "") || HOUSE_NUMBER.test(street[0] ?? ""))
    street.unshift(street.splice(0, 2).join(" "));
  const [line1 = "", ...more] = street;
  const line2 = more.join(", ");
  const isWhole = /\p{L}/u.test(line1) && city !== undefined && /\p{L}{2}/u.test(city) && city.length <= MAX_CHARS.town;
  if (!isWhole || Math.max(line1.length, line2.length) > MAX_CHARS.line) return undefined;
  return { line1, line2: line2 || undefined, postal_code: postcode.toUpperCase(), city, region, country };
}

/** A postcode that stands alone has its town after it, unless that is a country's code, or else before it. */
function townBeside(street: string[], next: string | undefined): string | undefined {
  return next && !REGION.test(next) ? next : street.pop();
}

/** A country's code is not taken within an address, where "CA" and "DE" are states just as often. */
function countryNamed(text: string): string | undefined {
  const code = countryCode(text);
  return code === text.toUpperCase() ? undefined : code;
}
