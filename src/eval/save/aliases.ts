// Stand-ins for personal details. One detail always gets the same one, so the conversation still fits its records.

import { foldAccents } from "../../base/fold.ts";
import { PERSONAL_WORDS, type PersonalWords } from "../../lang/personal.ts";
import type { Address } from "../../shop/records.ts";

const FORMS = {
  customer: (n: number) => `customer-${n}`,
  name: (n: number) => ["Camille", "Exemple", "Dominique", "Modèle"][n - 1] ?? `Nom${n}`,
  email: (n: number) => `person${n}@example.com`,
  phone: (n: number) => `+1 202 555 01${String(n).padStart(2, "0")}`,
  street: (n: number) => `${n} rue Exemple`,
  flat: (n: number) => `Apt ${n}`,
  city: (n: number) => `Exempleville${n > 1 ? ` ${n}` : ""}`,
  region: (n: number) => `Region ${n}`,
  postcode: (n: number) => String(99000 + n),
  order: (n: number) => String(9000 + n),
  method: (n: number) => `method-${n}`,
  digits: (n: number) => String(n).padStart(4, "0"),
  reference: (n: number) => `REF${String(n).padStart(6, "0")}`,
  link: (n: number) => `https://example.com/${n}`,
};

type Kind = keyof typeof FORMS;
type Rule = { pattern: RegExp; replace(found: string): string };

const WORD = String.raw`[\p{L}\p{M}'’-]{1,30}`;
const PROPER = String.raw`\p{Lu}${WORD}`;
/** A house number after its street. An order's number or an amount is not one. */
const HOUSE = String.raw`[1-9]\d{0,2}[a-zA-Z]?(?![.,]\d| ?[€$£])`;

/** A pattern for any such word of any language, since a customer may write in one and live in another. */
function anyOf(list: keyof PersonalWords): string {
  const words = PERSONAL_WORDS.flatMap((language) => language[list] ?? []);
  const patterns = words.map((word) =>
    word
      .normalize("NFD")
      .replaceAll(".", "\\.")
      .replaceAll("'", "['’]")
      .replace(/^\p{Ll}/u, (letter) => `[${letter}${letter.toUpperCase()}]`),
  );
  return `(?:${patterns.join("|")})`;
}

const shape = (source: string, flags = "") =>
  new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${source})(?![\p{L}\p{N}])`, `gu${flags}`);

/** These may hold a known detail, such as a name, and go whole. */
const WHOLE: [Kind, RegExp][] = [
  ["link", /\b(?:https?:\/\/|www\.)\S*[^\s.,;:!?)]/g],
  ["email", shape(String.raw`[\p{L}\p{M}\d._%+-]{1,64}@[\w-]+(?:\.[\w-]+)+`)],
  ["reference", shape(String.raw`[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?|\d{4}(?:[ -]\d{4}){3}`)],
];

/** For details that the shop's records do not have. */
const GUESSED: [Kind, RegExp][] = [
  ["phone", shape(String.raw`\+?\(?\d(?:[ .()-]{0,2}\d){8,18}`)],
  ["street", shape(String.raw`\d{1,5}(?: ?(?:bis|ter))?,? ${anyOf("numberKindName")}(?: ${WORD}){1,4}`, "i")],
  ["street", shape(String.raw`\d{1,5}(?: ${WORD}){1,3} ${anyOf("numberNameKind")}`, "i")],
  ["street", shape(String.raw`${anyOf("kindNameNumber")}(?: \p{Ll}{1,5}){0,2}(?: ${PROPER}){1,3},? ${HOUSE}`)],
  ["street", shape(`${PROPER} ?${anyOf("nameKindNumber")} ?${HOUSE}`)],
  ["city", shape(String.raw`(?<=\b(?:\d{5}|\d{4} ?[A-Z]{2}) )${PROPER}`)],
  ["postcode", shape(String.raw`(?<![#.-])\d{5}(?![.,]\d| ?[€$£])|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}`)],
  ["postcode", shape(String.raw`[1-9]\d{3} ?[A-Z]{2}`)],
  ["name", shape(`(?<=(?<!\\p{L})${anyOf("introductions")}\\s{1,3})${PROPER}(?: ${PROPER}){0,2}`)],
];

const folded = (text: string) => foldAccents(text).trim();

export class Aliases {
  readonly #known = new Map<string, string>();
  readonly #guessed = new Map<string, string>();
  readonly #counts = new Map<Kind, number>();

  /** The stand-in for a detail, which `scrub` replaces from then on. */
  of(kind: Kind, detail: string): string {
    // A letter or a small number cannot be told from the rest of a sentence.
    const isTelling = !/^(?:.?|\d{1,3})$/.test(detail.trim());
    return detail.trim() === "" ? detail : this.#alias(isTelling ? this.#known : this.#guessed, kind, detail);
  }

  set(detail: string, alias: string): void {
    this.#known.set(folded(detail), alias);
  }

  name(name: string): string {
    return name.replace(/[\p{L}\p{M}\d]+/gu, (part) =>
      /^(?:d[eu]s?|l[ae]|van|von|the)$/i.test(part) ? part : this.of("name", part),
    );
  }

  /** Only the number changes, so that `1004` still finds `#1004`. */
  order(id: string): string {
    return id.replace(/\d{4,}/g, (number) => this.of("order", number));
  }

  address({ line1, line2, city, region, postalCode, country }: Address): Address {
    return {
      line1: this.of("street", line1),
      line2: this.of("flat", line2),
      city: this.of("city", city),
      // "OR" and "IN" are states, and words.
      region: region.length > 2 ? this.of("region", region) : region,
      postalCode: this.of("postcode", postalCode),
      country,
    };
  }

  scrub(text: string): string {
    const guess = ([kind, pattern]: [Kind, RegExp]): Rule => {
      return { pattern, replace: (found) => this.#known.get(folded(found)) ?? this.#alias(this.#guessed, kind, found) };
    };
    const known = [...this.#known]
      .sort(([a], [b]) => b.length - a.length)
      .map(([detail, alias]): Rule => ({ pattern: shape(anySpelling(detail), "i"), replace: () => alias }));
    return replaceAll(text.normalize("NFD"), [...WHOLE.map(guess), ...known, ...GUESSED.map(guess)]).normalize();
  }

  #alias(table: Map<string, string>, kind: Kind, detail: string): string {
    const given = table.get(folded(detail));
    if (given !== undefined) return given;
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    table.set(folded(detail), FORMS[kind](count));
    return FORMS[kind](count);
  }
}

/** With any accents, and any punctuation between its words. */
function anySpelling(detail: string): string {
  const words = detail.match(/[\p{L}\p{N}]+/gu) ?? ["$^"];
  return words.map((word) => word.replace(/\p{L}/gu, "$&\\p{M}*")).join(String.raw`[^\p{L}\p{N}]{0,3}`);
}

/** Later rules see only the text that earlier ones left, and never a stand-in. */
function replaceAll(text: string, rules: Rule[]): string {
  let pieces = [{ text, isAlias: false }];
  for (const { pattern, replace } of rules) {
    const around = new RegExp(`(${pattern.source})`, pattern.flags);
    pieces = pieces.flatMap((piece) => {
      if (piece.isAlias) return piece;
      const parts = piece.text.split(around);
      return parts.map((part, index) =>
        index % 2 ? { text: replace(part), isAlias: true } : { text: part, isAlias: false },
      );
    });
  }
  return pieces.map((piece) => piece.text).join("");
}
