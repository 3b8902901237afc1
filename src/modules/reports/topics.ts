// A ticket's reason is free text and may name people. The chart counts its topic, which is neither.

import { searchable } from "../../db/search.ts";

/** The first that fits wins. They are matched without case or accents. */
const TOPICS: [topic: string, words: RegExp][] = [
  ["unfinished", /^(the assistant could not finish|l'assistant n'a pas pu terminer)/],
  ["draft", /^(draft mode|mode brouillon)/],
  ["damaged", /\b(damag|broke|crack|faulty|defect|leak|torn|abim|casse|endommag|fissur|fuit|panne)/],
  ["delivery", /\b(deliver|parcel|package|shipp|tracking|carrier|lost|never arrived|livr|colis|expedi|perdu|retard)/],
  ["money", /\b(refund|charge|payment|paid|invoice|bill|rembours|paiement|paye|factur|debit|prelev)/],
  ["order", /\b(order|cancel|return|exchange|command|annul|retour|echang)/],
  ["person", /\b(person|human|agent|someone|staff|advis|humain|conseill|quelqu)/],
];

export function topicOf(reason: string): string {
  const plain = searchable(reason);
  return TOPICS.find(([, words]) => words.test(plain))?.[0] ?? "other";
}
