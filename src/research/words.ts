import { foldAccents } from "../base/fold.ts";

/** Lower case, without accents, and with one kind of apostrophe. */
export function fold(text: string): string {
  return foldAccents(text)
    .replaceAll("œ", "oe")
    .replace(/[’‘`´]/g, "'");
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that carry no subject. They also tell the two languages apart. */
export const FUNCTION_WORDS = {
  en: wordSet(`the an and or but of to in at by for from with about is are was were be been it its this that these those
    i we you they he she my our your their do does did have has had not no what which who how why very so too`),
  fr: wordSet(`le la les l un une des du de d et ou mais au aux en dans par pour sur avec est sont etait c ce cet cette
    ces je j nous vous il ils elle elles mon ma mes notre votre ai ne n pas que qu qui quoi quel quelle tres trop`),
};
