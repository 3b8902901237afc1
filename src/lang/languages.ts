import { de } from "./de/index.ts";
import { en } from "./en/index.ts";
import { es } from "./es/index.ts";
import { fr } from "./fr/index.ts";
import { it } from "./it/index.ts";
import type { Language, Locale } from "./language.ts";
import { nl } from "./nl/index.ts";

export const SHIPPED_LANGUAGES: readonly Language[] = [en, fr, de, es, it, nl];

/** The languages of one runtime. An added language replaces the shipped one that has its code. */
export class Languages {
  readonly all: readonly Language[];
  readonly #byCode: Map<string, Language>;

  constructor(added: readonly Language[] = []) {
    this.#byCode = new Map([...SHIPPED_LANGUAGES, ...added].map((language) => [language.code, language]));
    this.all = [...this.#byCode.values()];
  }

  /** Takes a code, or a tag such as `de-AT`. */
  find(tag: string): Language | undefined {
    return this.#byCode.get(tag) ?? this.#byCode.get(tag.toLowerCase().replace(/[-_].*/s, ""));
  }

  /** English stands in for a language that is not here, such as one whose extension has been removed. */
  get(tag = "en"): Language {
    return this.find(tag) ?? this.find("en") ?? en;
  }
}

/** For the amounts and the shop's phrases within what staff read. */
export function staffLanguage(locale: Locale): Language {
  return locale === "fr" ? fr : en;
}
