// Finds the places where a reply says that something was done, or is being done. Patterns work on folded text.
import { fold } from "../../lang/words.ts";
import { isHedged, isPromise } from "./hedges.ts";
import { type Claim, COMPLETION, IDIOMS, SOMEONE, type Verbs, VOCABULARY } from "./vocabulary.ts";

export interface Claimed {
  /** Undefined for a bare "It's done". */
  claim: Claim | undefined;
  /** As the model wrote them: the clause that makes the claim, and those before it in its sentence. */
  clause: string;
  before: string[];
  promised: boolean;
}

/** Gives where the words that make a claim end in a clause, if it has them. */
type Finder = (clause: string) => number | undefined;

const ADVERBS = `(?:(?:now|just|already|also|all|successfully|fully|partially|partly|duly|officially|immediately|currently|(?:go|gone|went) ahead and|bien|deja|donc|desormais|maintenant|integralement|entierement|partiellement|correctement|immediatement|tout de suite|tout juste|egalement|aussi) )*`;
const PRONOUNS = "(?:(?:vous|le|la|les|lui|en) |l')*";
/** A few words with no verb. After an article, "commande" and "échange" are nouns. */
const HEADLINE = String.raw`^(?:(?!(?:you|to|be|vous|je?|etre)\b)[a-z']+ ){0,4}(?:n° )?(?:\S*\d\S* (?:€ |euros? )?)?(?<!\b(?:une?|l[ae]s?|votre|vos|cet(?:te)?|de|par|nouvel(?:le)?|quelle) )`;

function finder(pattern: RegExp): Finder {
  return (clause) => {
    const match = pattern.exec(clause);
    return match ? match.index + match[0].length : undefined;
  };
}

function asserting({ done, doing, fait, faire }: Verbs): Finder {
  const french = `(?:${fait})e?s?`;
  const forms = [
    String.raw`(?:\b(?:been|is|are|was|were|got|will be|being|(?:consider|got|had) (?:it|them))|'s|'re|'ll be) ${ADVERBS}(?:${done})`,
    String.raw`\b(?:(?:i|we)(?:'ve| have)?|(?:${SOMEONE}|system)(?: has| have)?) ${ADVERBS}(?:${done})`,
    doing &&
      String.raw`\b(?:i'm|i am|we're|we are) ${ADVERBS}(?:${doing})ing|^${ADVERBS}(?:${doing})ing (?:your?|it|this|now)(?!.* (?:would|will|is|means) )`,
    doing &&
      String.raw`\b(?:(?:i|we)(?:'ll| will|'m going to| am going to)|let me|(?:managed|(?:was|were|been) able) to) ${ADVERBS}(?:${doing})e?`,
    fait &&
      String.raw`\b(?:ete|est|sont|etes|voila|seront|sera|serez|(?:vient|viennent|va|vont|allez) (?:d')?etre) ${ADVERBS}${french}`,
    fait &&
      String.raw`(?:\b(?:j'(?:en )?ai|(?:je|nous|on|${SOMEONE}) ${PRONOUNS}(?:ai|avons|a)|je) ${PRONOUNS}${ADVERBS}|\bj')${french}`,
    faire &&
      String.raw`\b(?:(?:je (?:vais|viens)|nous (?:allons|venons)) (?:de |d')?|(?:ai|avons) ${ADVERBS}(?:pu|reussi a) )${ADVERBS}${PRONOUNS}(?:${faire})`,
    faire && String.raw`(?:\b(?:je|nous) ${PRONOUNS}|\bj')(?:${faire})(?:ai|ons)`,
    // The second half of "I have found it and cancelled it".
    String.raw`^${ADVERBS}(?:${done})(?= (?:your?|it|them)\b)`,
    // "0105 (cancelled)".
    String.raw`\d \((?:${done}${fait ? `|${french}` : ""})(?=\))`,
    // "Refund processed", "Commande n° 12 confirmée".
    String.raw`${HEADLINE}${ADVERBS}(?:${done}${fait ? `|${french}` : ""})(?= (?:successfully|avec succes)|[^\w:]*$)`,
  ];
  // Most clauses have none of the verbs, and looking for those alone is many times quicker.
  const verbs = new RegExp(String.raw`\b(?:${[done, doing, fait, faire].filter(Boolean).join("|")})`);
  const find = finder(new RegExp(String.raw`(?:${forms.filter(Boolean).join("|")})\b`));
  return (clause) => (verbs.test(clause) ? find(clause) : undefined);
}

const CLAIMS = Object.keys(VOCABULARY) as Claim[];
const NOUNS = CLAIMS.flatMap((claim) => {
  const words = VOCABULARY[claim];
  return "noun" in words ? [{ claim, pattern: new RegExp(String.raw`\b(?:${words.noun})s?\b`) }] : [];
});
const findCompleted = asserting(COMPLETION);
const FINDERS: [Claim | undefined, Finder][] = [
  ...CLAIMS.flatMap((claim): [Claim, Finder][] => {
    const words = VOCABULARY[claim];
    return "done" in words ? [[claim, asserting(words)]] : [];
  }),
  ...IDIOMS.map(([claim, source]): [Claim | undefined, Finder] => [claim, finder(new RegExp(source))]),
];

/** "The €20 on order 12 are booked" does not say that an order was placed. */
const ORDER_AS_ASIDE = /\b(?:on|for|from|de|sur|pour) (?:(?:the|your|la|votre) )?(?:order|commande)\b/;
const CLAUSE_BREAK = /,\s|\s?;\s|\s[-–—]\s|—|(?<!ahead)\s(?:but|and|so(?! far)|mais|et)\s/i;

export function claimsIn(prose: string): Claimed[] {
  const claims: Claimed[] = [];
  for (const sentence of prose.replace(/[*_`\p{Cf}]/gu, "").split(/(?<=[.!?])\s+|\n+/)) {
    const written = sentence.split(CLAUSE_BREAK);
    const clauses = written.map((clause) =>
      fold(clause)
        .replace(/\s+/g, " ")
        .replace(/^[^\p{L}\p{N}€]+| $/gu, ""),
    );
    const isQuestion = /\?\W*$/.test(sentence);
    for (const [index, clause] of clauses.entries()) {
      const made = matchesIn(clause).find(({ claim, lead }) => !isHedged(claim, { clauses, index, lead, isQuestion }));
      if (!made) continue;
      const [before, promised] = [written.slice(0, index), isPromise(made.lead)];
      claims.push({ claim: made.claim, clause: written[index]?.trim() ?? "", before, promised });
    }
  }
  return claims;
}

/** The surest reading first. */
function matchesIn(clause: string): { claim: Claim | undefined; lead: string }[] {
  const matches = [];
  const completed = findCompleted(clause);
  const topic = completed === undefined ? undefined : topicOf(clause);
  if (topic) {
    const isAside = topic === "order" && ORDER_AS_ASIDE.test(clause.slice(0, completed));
    matches.push({ claim: isAside ? undefined : topic, lead: clause.slice(0, completed) });
  }
  for (const [claim, find] of FINDERS) {
    const end = find(clause);
    if (end !== undefined) matches.push({ claim, lead: clause.slice(0, end) });
  }
  return matches;
}

/** The first noun decides, but an order comes last: "for order 12, your refund is done" is about a refund. */
function topicOf(clause: string): Claim | undefined {
  const named = NOUNS.map(({ claim, pattern }) => ({ claim, at: clause.search(pattern) })).filter(({ at }) => at >= 0);
  const [first, second] = named.sort((a, b) => a.at - b.at);
  return (first?.claim === "order" && second ? second : first)?.claim;
}
