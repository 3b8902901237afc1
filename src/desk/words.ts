// How plain matching reads French and English.

import { foldAccents } from "../base/fold.ts";
import { searchTerm, searchWords } from "../shop/search.ts";

/** Lower case, without accents, and with spaces for apostrophes and hyphens between letters. */
export function fold(text: string): string {
  return foldAccents(text)
    .replace(/['’‘`´]|(?<=\p{L})-(?=\p{L})/gu, " ")
    .replace(/\s+/g, " ")
    .trim();
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that say nothing of what a question is about, beyond those that the catalogue's search already drops. */
const SMALL_TALK = wordSet(`
  hello hi hey good morning afternoon evening thanks thank ok okay yes no sorry what which who when where why how much
  many can could may will does did are am was be been has had get got if in on at by from about this that these those
  there they them we us our so but also just still too really tell know let see show give take takes offer possible
  s t d m ll ve re not don work works happens happen something anything other as
  bonjour bonsoir salut coucou merci oui non pardon quel quelle quels quelles que qu qui quoi quand comment combien
  pourquoi ce cet cette ces ca c n ne pas sont suis etes ai as peux peut puis pouvez pourriez fait faites faire faut
  si sur dans par chez moi nous on se sa son ses votre notre nos mais aussi encore tres bien plait stp te tu savoir
  aimerais souhaite proposez passe sous`);

/** The words that carry a message's subject, as they were typed. */
export function subjectWords(text: string): string[] {
  return searchWords(text).filter((word) => searchTerm(word) !== null && !SMALL_TALK.has(fold(word)));
}
