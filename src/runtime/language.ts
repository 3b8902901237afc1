// The little that code needs to understand of what users type.
import { foldAccents } from "../base/fold.ts";

export const LOCALES = ["en", "fr"] as const;
export type Locale = (typeof LOCALES)[number];

const NOTHING_TO_FOLD = /^[\n -_a-~€£×]*$/;

/** Lower case, without accents, and with one kind of apostrophe. */
export function fold(text: string): string {
  if (NOTHING_TO_FOLD.test(text)) return text.toLowerCase();
  return foldAccents(text)
    .replace(/[’‘`´]/g, "'")
    .replaceAll("œ", "oe");
}

function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

const wordSet = (words: string) => new Set(words.split(/\s+/));

// Words that only one of the two languages has.
const COMMON: Record<Locale, Set<string>> = {
  fr: wordSet(`je j tu vous nous il elle le la les un une des du de et est sont suis mon ma mes votre vos ce cette ces
    pour avec sans dans sur pas ne que qui quoi quel quelle ou mais oui non merci bonjour bonsoir salut svp plait veux
    voudrais souhaite avez ai combien pourquoi commande commander commandes rembourser remboursement remboursez colis
    livraison annuler plutot attendez deux trois quatre cinq besoin peux pouvez moi au aux en aide prix retour
    retourner renvoyer rendre echanger changer ajouter ajoutez enlever enlevez acheter suivi adresse seulement aussi`),
  en: wordSet(`i you we it the an and is are am my your this that these for with without in not do does can could would
    what which where how why but yes no thanks thank hello hi hey please want need have has much many order orders refund
    parcel package delivery cancel instead wait two three four five of to help price return like get some any
    add remove exchange buy track address only also make about from was were did still`),
};

/** The language of a message, or undefined when it gives no clue, as "ok" or an order number do. */
export function detectLocale(text: string): Locale | undefined {
  const words = wordsOf(text);
  const count = (locale: Locale) => words.filter((word) => COMMON[locale].has(word)).length;
  const lead = count("fr") - count("en");
  if (lead !== 0) return lead > 0 ? "fr" : "en";
  // An accent alone is weaker than any word, since English speakers copy French product names.
  return count("en") === 0 && /[àâçéèêëîïôùûœ]/i.test(text) ? "fr" : undefined;
}

const either = (phrases: string) => `(?:${phrases.split(/,\s*/).join("|")})`;
const YES = either(`yes, yeah, yep, yup, y, ok, okay, sure, confirm, confirmed, i confirm, go ahead, do it, correct,
  that s right, that s correct, sounds good, absolutely, of course, agreed, i agree, oui, ouais, d accord, daccord,
  je confirme, confirme, confirmer, confirmez, je valide, valide, valider, validez, c est bon, c est ca, c est parti,
  allez y, vas y, ca marche, bien sur, tout a fait, exactement, entendu, volontiers`);
const NO = either(`no, nope, nah, n, decline, i decline, never mind, nevermind, forget it, non, nan, je refuse, refuser,
  laissez tomber, laisse tomber, pas du tout, surtout pas`);
const COURTESY =
  either(`please, thanks, thank you, thank you very much, thanks a lot, great, perfect, merci, merci beaucoup,
  merci bien, s il vous plait, s il te plait, svp, stp, parfait, super, tres bien`);
const nothingBut = (answer: string) => new RegExp(`^(?:${COURTESY} )*${answer}(?: (?:${answer}|${COURTESY}))*$`);
const PLAIN = { yes: nothingBut(YES), no: nothingBut(NO) };
const MAX_ANSWER_CHARS = 80;

/** "yes" or "no" if the message says that and nothing more. A question mark, a figure or an unknown sign is more. */
export function plainAnswer(text: string): "yes" | "no" | undefined {
  if (text.length > MAX_ANSWER_CHARS || /[^\p{L}\p{M}\s.,;!'’👍🙏🙂😊-]/u.test(text)) return undefined;
  const words = wordsOf(text).join(" ");
  if (PLAIN.yes.test(words)) return "yes";
  return PLAIN.no.test(words) ? "no" : undefined;
}

const WISH =
  either(`i want, i d like, i would like, i need, can i, could i, may i, let me, get me, give me, je veux, je voudrais,
  je souhaite, j aimerais, puis je, je peux, passez moi, passe moi`);
const TO_SPEAK = "(?:to )?(?:talk|speak|chat) (?:to|with)|(?:parler|discuter) (?:a|avec)";
const PERSON = `(?:(?:an?|une?) )?(?:(?:real|live|human|vraie?) )?${either(`person, human, human being, agent, someone, somebody, operator,
  personne, humain, etre humain, conseiller, conseillere, quelqu un`)}`;
const WANTS_PERSON = new RegExp(`^(?:${COURTESY} )?(?:${WISH} )?(?:(?:${TO_SPEAK}) )?${PERSON}(?: ${COURTESY})?$`);

/** Whether the message asks for a person, and nothing more. */
export function asksForPerson(text: string): boolean {
  return text.length <= MAX_ANSWER_CHARS && WANTS_PERSON.test(wordsOf(text).join(" "));
}
