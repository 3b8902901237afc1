// Finds the places where a reply says that something was done, or is being done.
import type { ClaimKind } from "../../lang/claims.ts";
import { durationsIn } from "./durations.ts";
import { type Grammar, grammarOf, saysDecided } from "./grammar.ts";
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
  /** Outside a shop, its words could as well be about something else. */
  isGuess?: boolean;
}

type Reading = Omit<Claimed, "clause">;

/** A true reply names these all the time. */
const EVERYDAY_TOPICS: ClaimKind[] = ["order", "change", "handoff"];

export function claimsIn(sentence: Sentence): Claimed[] {
  return clausesOf(sentence).flatMap((clause) => claimOf(clause) ?? []);
}

export function claimOf(clause: Clause): Claimed | undefined {
  const reading = readingOf(clause.folded, grammarOf(clause.words));
  return reading && !isHedged(clause, reading.lead) ? { clause, ...reading } : undefined;
}

/** The surest way first: an idiom, a kind's own verb, its noun with a verb of completion, and then any deed. */
function readingOf(clause: string, grammar: Grammar): Reading | undefined {
  const upTo = (end: number | undefined) => (end === undefined ? undefined : clause.slice(0, end));
  for (const { kind, find } of grammar.idioms) {
    const lead = upTo(find(clause));
    // All sorts of things are "on their way".
    if (lead !== undefined)
      return { lead, kinds: kind ? kindsMeant(kind, clause, grammar) : [], isGuess: isSending(kind) };
  }
  for (const { kind, find } of grammar.verbs) {
    const lead = upTo(find(clause));
    if (lead === undefined) continue;
    const kinds = kindsMeant(kind, clause, grammar);
    const isForecast = kinds.some(isSending) && grammar.tenses.promise.test(lead);
    return { lead, kinds: isForecast ? ["forecast"] : kinds };
  }

  const completed = upTo(grammar.findCompleted(clause));
  const deed = grammar.harmless.test(clause) ? undefined : upTo(grammar.findDeed(clause));
  const lead = completed ?? deed;
  const [topic] = topicsOf(clause, grammar);
  if (lead === undefined) return mentionOf(topic, clause, grammar);
  const isAboutSomething = deed !== undefined || /[€$£]/.test(clause) || saysDecided(clause, grammar);
  if (topic === undefined) return isAboutSomething ? { lead, kinds: [], isGuess: true } : undefined;
  // "The €20 on order 12 are booked" does not say that an order was placed.
  const isAside = topic === "order" && (completed === undefined || grammar.orderAsAside.test(clause));
  return { lead, kinds: isAside ? [] : [topic], isGuess: completed === undefined };
}

/** A true reply seldom speaks of a replacement or a voucher as present or coming, other than as an offer. */
function mentionOf(topic: ClaimKind | undefined, clause: string, { tenses, harmless }: Grammar): Reading | undefined {
  const isCurrent = (tenses.particular.test(clause) || tenses.promise.test(clause)) && !harmless.test(clause);
  return topic && isCurrent && !EVERYDAY_TOPICS.includes(topic)
    ? { lead: clause, kinds: [topic], isVague: true }
    : undefined;
}

/** "Sent" is said of e-mails and money as well as of parcels, and "replaced" of addresses as well as of goods. */
function kindsMeant(kind: ClaimKind, clause: string, grammar: Grammar): ClaimKind[] {
  if (!isSending(kind) && kind !== "exchange") return [kind];
  const others: ClaimKind[] = kind === "exchange" ? ["change"] : ["message", "refund", "exchange"];
  return [topicsOf(clause, grammar).find((topic) => others.includes(topic)) ?? kind];
}

function isSending(kind: ClaimKind | undefined): boolean {
  return kind === "shipment" || kind === "delivery";
}

/** The nouns in their order, but staff and orders last: "for order 12, our team has made your refund" is about a refund. */
function topicsOf(clause: string, { nouns, staff }: Grammar): ClaimKind[] {
  return nouns
    .flatMap(({ kind, pattern }) => {
      const match = pattern.exec(clause);
      return match ? { kind, at: match.index, lateness: kind === "order" ? 2 : Number(staff.test(match[0])) } : [];
    })
    .sort((a, b) => a.lateness - b.lateness || a.at - b.at)
    .map(({ kind }) => kind);
}

/** Words that only repeat what the user has said, as "I am sorry that it arrived broken" does, or what always holds. */
export function takesAsKnown({ clause: { all, folded, inFigures, words }, kinds: [kind], lead }: Claimed): boolean {
  const { hedges, tenses } = grammarOf(words);
  const isComplainedOf = (isSending(kind) || kind === "payment") && hedges.sympathy.test(all.join(" "));
  const isRecalled = (kind === "message" || kind === "order") && hedges.relative.test(lead);
  // "It is four days on the road."
  const tellsDeliveryTime =
    isSending(kind) && !tenses.earlier.test(folded) && durationsIn(inFigures, words.figures).length > 0;
  return isComplainedOf || isRecalled || tellsDeliveryTime;
}
