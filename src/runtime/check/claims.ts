// Finds the places where a reply says that something was done, or is being done.
import type { ClaimKind } from "../../lang/claims.ts";
import { type Grammar, grammarOf } from "./grammar.ts";
import { isHedged } from "./hedges.ts";
import { type Clause, clausesOf, type Sentence } from "./sentences.ts";

export interface Claimed {
  clause: Clause;
  /** The clause up to the end of the words that make the claim. */
  lead: string;
  /** What it may be taken to say, of which one has to be true. Empty for a bare "It's done". */
  kinds: ClaimKind[];
  /** It was not read from a verb, so its tense is a guess. */
  isVague?: boolean;
  /** Its verb could as well be about something that no tool does. */
  isGuess?: boolean;
}

type Reading = Omit<Claimed, "clause">;

/** These are said of parcels, and just as often of e-mails, money and replacements. */
const VERBS_OF_SENDING: ClaimKind[] = ["shipment", "delivery"];
const EVERYDAY_TOPICS: ClaimKind[] = ["order", "change", "handoff"];

export function claimsIn(sentence: Sentence): Claimed[] {
  return sentence.readings.flatMap((words) => clausesOf(sentence, words).flatMap((clause) => claimOf(clause) ?? []));
}

export function claimOf(clause: Clause): Claimed | undefined {
  const reading = readingOf(clause.folded, grammarOf(clause.words));
  return reading && !isHedged(clause, reading.lead) ? { clause, ...reading } : undefined;
}

/** The surest way first: an idiom, a kind's own verb, its noun with a verb of completion, and then any deed. */
function readingOf(clause: string, grammar: Grammar): Reading | undefined {
  const upTo = (end: number | undefined) => (end === undefined ? undefined : clause.slice(0, end));
  for (const [index, { kind, find }] of [...grammar.idioms, ...grammar.verbs].entries()) {
    const isVerb = index >= grammar.idioms.length;
    const lead = upTo(find(clause));
    if (lead === undefined) continue;
    const isSending = kind !== undefined && VERBS_OF_SENDING.includes(kind);
    const [sent] = isSending ? topicsOf(clause, grammar).filter(isSomethingElseToSend) : [];
    const isForecast = isSending && isVerb && grammar.tenses.promise.test(lead);
    return { lead, kinds: kind ? [sent ?? (isForecast ? "forecast" : kind)] : [] };
  }

  const completed = upTo(grammar.findCompleted(clause));
  const deed = grammar.harmless.test(clause) ? undefined : upTo(grammar.findDeed(clause));
  const lead = completed ?? deed;
  const [topic] = topicsOf(clause, grammar);
  if (lead === undefined) return mentionOf(topic, clause, grammar);
  const isAboutSomething = deed !== undefined || /[€$£]/.test(clause) || grammar.tenses.settled.test(clause);
  if (topic === undefined) return isAboutSomething ? { lead, kinds: [], isGuess: true } : undefined;
  // "The €20 on order 12 are booked" does not say that an order was placed.
  const isAside = topic === "order" && (completed === undefined || grammar.orderAsAside.test(clause));
  return { lead, kinds: isAside ? [] : [topic] };
}

/** A true reply seldom speaks of a replacement or a voucher as present or coming, other than as an offer. */
function mentionOf(topic: ClaimKind | undefined, clause: string, { tenses, harmless }: Grammar): Reading | undefined {
  const isCurrent = (tenses.particular.test(clause) || tenses.promise.test(clause)) && !harmless.test(clause);
  return topic && isCurrent && !EVERYDAY_TOPICS.includes(topic)
    ? { lead: clause, kinds: [topic], isVague: true }
    : undefined;
}

function isSomethingElseToSend(kind: ClaimKind): boolean {
  return kind === "message" || kind === "refund" || kind === "exchange";
}

/** The nouns in the order of their weight. "For order 12, our team has made your refund" is about a refund. */
function topicsOf(clause: string, { nouns }: Grammar): ClaimKind[] {
  const weakness: Partial<Record<ClaimKind, number>> = { handoff: 1, order: 2 };
  return nouns
    .map(({ kind, pattern }) => ({ kind, at: clause.search(pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => (weakness[a.kind] ?? 0) - (weakness[b.kind] ?? 0) || a.at - b.at)
    .map(({ kind }) => kind);
}

/** "I am sorry that it arrived broken" and "the e-mail that was sent to you" only repeat what the user has said. */
export function takesAsKnown({ clause: { all, words }, kinds: [kind], lead }: Claimed): boolean {
  const { sympathy, relative } = grammarOf(words).hedges;
  const isComplainedOf = kind === "delivery" || kind === "shipment" || kind === "payment";
  const isOftenRecalled = kind === "message" || kind === "order";
  return (isComplainedOf && sympathy.test(all.join(" "))) || (isOftenRecalled && relative.test(lead));
}
