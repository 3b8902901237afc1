// "3 cafés 1 kg et deux chocolats" as a list of quantities and names.

import type { Item } from "../../desk/buttons.ts";
import { fold, subjectWords, wordSet } from "../../desk/words.ts";
import { clipped } from "./dialogue.ts";

interface Wanted {
  /** Undefined when none is stated. "A" and "un" state none: they are articles just as often. */
  quantity: number | undefined;
  hasArticle: boolean;
  /** What is left once the asking is taken out. */
  words: string[];
}

const NUMBER_WORDS = new Map(
  Object.entries({
    ...{ one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11 },
    ...{ twelve: 12, dozen: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17 },
    ...{ eighteen: 18, nineteen: 19, twenty: 20 },
    ...{ deux: 2, trois: 3, quatre: 4, cinq: 5, sept: 7, huit: 8, neuf: 9, dix: 10, onze: 11 },
    ...{ douze: 12, douzaine: 12, treize: 13, quatorze: 14, quinze: 15, seize: 16, vingt: 20 },
  }),
);
const UNITS = wordSet("kg kilo kilos g gr grammes grams lb oz l ml cl cm mm m % € $ £ eur euro euros");
const ASKING =
  wordSet(`order buy purchase add send make instead actually rather more another then only each looking price
  prices cost costs stock available sell products product catalogue catalog place x bag bags pack packs bar bars units
  commande commander commandez acheter achete prends prendre prendrai ajoutez ajouter ajoute mettez donnez envoyez passer plutot rajoute rajoutez
  finalement plus alors seulement cherche besoin prix tarif coute coutent disponible disponibles vendez produits produit
  paquet paquets sachet sachets tablette tablettes`);

const COUNT = String.raw`(?:\d|(?:an?|une?|${[...NUMBER_WORDS.keys()].join("|")}) )`;
/** Only before a count, so that "salt and pepper" stays one name. */
const NEXT_ITEM = new RegExp(String.raw`(?:, |[;+&\n]|\b(?:and|et|plus)\b) ?(?=${COUNT})`, "i");

export function wantedIn(text: string): Wanted[] {
  return text
    .replace(/\b(dix|vingt|twenty)[ -](\p{L}+)/giu, inFigures)
    .split(NEXT_ITEM)
    .map(readItem)
    .filter(({ quantity, words }) => quantity !== undefined || words.length > 0);
}

/** "Dix-huit" is 18, and not ten of something called "huit". */
function inFigures(words: string, tens: string, next: string): string {
  const units = NUMBER_WORDS.get(fold(next));
  return units !== undefined && units < 10 ? String((countOf(tens) ?? 0) + units) : words;
}

/** Words with neither count nor article are small talk: "It's Alice, 2 teas and a cup". */
export function itemsAmong(wanted: Wanted[]): Item[] {
  return wanted
    .filter(({ quantity, hasArticle, words }) => words.length > 0 && (quantity !== undefined || hasArticle))
    .map(({ quantity = 1, words }) => ({ quantity, name: clipped(words.join(" ")) }));
}

function readItem(text: string): Wanted {
  const tokens = text.replaceAll("×", " x ").match(/(?<!\w)-\d+|\d+(?:[.,]\d+)?|[\p{L}\p{M}]+|[%€$£]/gu) ?? [];
  const nameIn = (some: string[]) => subjectWords(some.join(" ")).filter((word) => !ASKING.has(fold(word)));
  const countAt = (index: number) => (UNITS.has(fold(tokens[index + 1] ?? "")) ? undefined : countOf(tokens[index]));

  // A count comes before the name, or after an "x" at its end. Any other number belongs to the name.
  const first = tokens.findIndex((_, index) => countAt(index) !== undefined);
  const leads = first >= 0 && nameIn(tokens.slice(0, first)).length === 0;
  const trailing = tokens.findLastIndex((token, index) => token.toLowerCase() === "x" && countAt(index + 1));
  const position = leads ? first : trailing >= 0 ? trailing + 1 : undefined;
  const hasArticle = tokens.some((token) => /^(?:an?|une?)$/i.test(token));
  if (position === undefined) return { quantity: undefined, hasArticle, words: nameIn(tokens) };
  return { quantity: countAt(position), hasArticle, words: nameIn(tokens.toSpliced(position, 1)) };
}

/** A number with a leading zero is a reference, and not a count. */
function countOf(token = ""): number | undefined {
  return /^[1-9]\d{0,5}$/.test(token) ? Number(token) : NUMBER_WORDS.get(fold(token));
}
