// The words that give away a name or a street, so that a saved conversation can leave them out.
import { personal as de } from "./de/personal.ts";
import { personal as en } from "./en/personal.ts";
import { personal as es } from "./es/personal.ts";
import { personal as fr } from "./fr/personal.ts";
import { personal as it } from "./it/personal.ts";
import { personal as nl } from "./nl/personal.ts";

/** A language gives the kinds of street under the order in which it writes an address. */
export type PersonalWords = {
  /** What comes before a person's name. One that is in lower case here may start with a capital. */
  introductions: string[];
  /** "12 rue des Lilas" */
  numberKindName?: string[];
  /** "12 Old Mill Road" */
  numberNameKind?: string[];
  /** "Calle Mayor, 12" */
  kindNameNumber?: string[];
  /** "Hauptstraße 12" */
  nameKindNumber?: string[];
};

export const PERSONAL_WORDS: readonly PersonalWords[] = [en, fr, de, es, it, nl];
