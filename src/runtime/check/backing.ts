// Whether the journal bears a claim out: the same kind of thing, about the same record, for the same amount.
import type { ClaimKind } from "../../lang/claims.ts";
import { fold } from "../../lang/words.ts";
import { headerOf, stillAt } from "../journal/queries.ts";
import { amountsIn } from "./amounts.ts";
import type { Claimed } from "./claims.ts";
import type { Evidence, Known } from "./evidence.ts";
import { grammarOf, saysDecided } from "./grammar.ts";
import { type Happening, happeningsOf, valuesNeverSet } from "./happenings.ts";
import { idKey, idsIn } from "./ids.ts";

/** These stay true, so a reply need not say that it looks back. */
const LASTING: (ClaimKind | undefined)[] = ["shipment", "delivery", "payment", "arrival"];
/** A help page has sentences, where a product has a name. */
const MIN_POLICY_CHARS = 40;
const MAX_WORDS_WITHOUT_SUBJECT = 5;

export class Backing {
  readonly #evidence: Evidence;
  readonly #happenings: Happening[];
  readonly #staff: { hasConversation: boolean; hasRequest: boolean; isPromised: boolean };
  readonly #policies: Known<ClaimKind>;
  readonly #neverSet: string[];

  constructor(evidence: Evidence) {
    const { events, journal } = evidence;
    const receipts = events.flatMap((event) =>
      event.type === "committed" ? evidence.sentencesOf(event.effect.receipt) : [],
    );
    this.#evidence = evidence;
    this.#happenings = happeningsOf(evidence);
    this.#neverSet = valuesNeverSet(evidence);
    this.#staff = {
      hasConversation: headerOf(journal).withHuman,
      hasRequest: stillAt(journal, "held").length > 0,
      isPromised: receipts.some(({ text, readings }) =>
        readings.some((words) => grammarOf(words).staff.test(fold(text))),
      ),
    };
    this.#policies = evidence.gather(({ from, value }) => (from === "result" ? this.#subjectsOf(value) : []));
  }

  isBacked(claimed: Claimed): boolean {
    const kinds = claimed.kinds.length > 0 ? claimed.kinds : [undefined];
    return kinds.some((kind) => {
      if (kind === "handoff") return this.#isWithStaff(claimed);
      if (kind === "forecast") return !this.#neverSet.some((value) => claimed.clause.folded.includes(value));
      return this.#hasHappened(kind, claimed) || this.#isPolicy(kind, claimed);
    });
  }

  #hasHappened(kind: ClaimKind | undefined, claimed: Claimed): boolean {
    const { written, folded, all, index, words } = claimed.clause;
    const idsOf = (text: string) => idsIn({ text, readings: [words] }).map(idKey);
    const named = idsOf(written);
    const orders = named.filter((id) => this.#happenings.some(({ ids }) => ids[0] === id));
    if (orders.length > 1) return orders.every((id) => this.#hasHappenedTo([id], kind, claimed));
    if (named.length > 0) return this.#hasHappenedTo(named, kind, claimed);
    // "Order 12 – cancelled" names its record a clause earlier. A longer clause may have a subject of its own.
    const inherited = all
      .slice(0, index)
      .map(idsOf)
      .findLast(({ length }) => length > 0);
    if (inherited && this.#hasHappenedTo(inherited, kind, claimed)) return true;
    const mayStandAlone = !inherited || folded.split(" ").length > MAX_WORDS_WITHOUT_SUBJECT;
    return mayStandAlone && this.#hasHappenedTo(undefined, kind, claimed);
  }

  #hasHappenedTo(ids: string[] | undefined, kind: ClaimKind | undefined, { clause, lead, isVague }: Claimed): boolean {
    const { tenses } = grammarOf(clause.words);
    const amounts = amountsIn({ text: clause.written, readings: [clause.words] }).flatMap(({ values }) => values);
    // "Your refund is done" is about what was just asked for, not about some old refund that a look-up shows.
    const isPinned = ids !== undefined || amounts.length > 0;
    // "It was delivered and refunded" goes on with what its sentence began with.
    const continues =
      clause.all.slice(0, clause.index).some((earlier) => tenses.past.test(earlier)) &&
      !tenses.particular.test(clause.folded);
    const mayLookBack = isPinned || isVague || continues || tenses.earlier.test(clause.folded);
    const isRequested =
      (isVague || tenses.unsettled.test(clause.folded)) && !saysDecided(clause.folded, grammarOf(clause.words));
    const isPromised = isVague || tenses.promise.test(lead);
    const fits = {
      recent: true,
      earlier: LASTING.includes(kind) || (mayLookBack && !tenses.anew.test(clause.folded)),
      requested: isRequested,
      approved: isRequested || isPromised || tenses.approved.test(clause.folded),
      promised: isPromised,
    };

    const candidates = ids ? this.#happenings.filter((it) => ids.some((id) => it.ids.includes(id))) : this.#inFocus();
    const about = candidates.filter((it) => fits[it.when] && isOfKind(it, kind, amounts.length > 0));
    if (about.length === 0) return false;
    const known = about.flatMap((it) => it.amounts);
    const together = about.reduce((total, it) => total + (it.amounts[0] ?? 0), 0);
    // "The two bars at €4.50 were refunded" gives the price of one.
    const isOneOfSeveral = (amount: number) =>
      about.some((it) => it.readFor !== undefined && (it.amounts[0] ?? 1) % amount === 0);
    const isRight = (amount: number) => amount === together || known.includes(amount) || isOneOfSeveral(amount);
    return amounts.length === 0 || known.length === 0 || amounts.some(isRight);
  }

  /** A claim that names no record is about the latest that were read, and not about others that were listed before. */
  #inFocus(): Happening[] {
    const latest = this.#happenings.findLast(({ readFor }) => readFor !== undefined)?.readFor;
    return this.#happenings.filter(({ readFor }) => readFor === undefined || readFor === latest);
  }

  /** Short of a hand-off, staff do have a request that waits for them, and whatever a receipt promised of them. */
  #isWithStaff({ clause, lead }: Claimed): boolean {
    const { hasConversation, hasRequest, isPromised } = this.#staff;
    const { tenses } = grammarOf(clause.words);
    const isPromise = tenses.promise.test(lead);
    return (
      hasConversation ||
      (hasRequest && !saysDecided(clause.folded, grammarOf(clause.words))) ||
      (isPromised && isPromise)
    );
  }

  /** "The money is refunded to your card" tells what always happens, if a help page is on that subject. */
  #isPolicy(kind: ClaimKind | undefined, { clause, isVague }: Claimed): boolean {
    const { particular, past, promise } = grammarOf(clause.words).tenses;
    const isTimeless = !particular.test(clause.folded) && (promise.test(clause.folded) || !past.test(clause.folded));
    return kind !== undefined && (isTimeless || isVague === true) && this.#policies.has(kind);
  }

  #subjectsOf(result: unknown): ClaimKind[] {
    const sentences = this.#evidence.proseIn(result).filter(({ text }) => text.length >= MIN_POLICY_CHARS);
    return sentences.flatMap(({ text, readings }) =>
      readings.flatMap((words) =>
        [...grammarOf(words).subjects].flatMap(([kind, pattern]) => (pattern.test(fold(text)) ? kind : [])),
      ),
    );
  }
}

function isOfKind(happening: Happening, kind: ClaimKind | undefined, hasAmount: boolean): boolean {
  const wasRead = happening.readFor !== undefined;
  // "It is done" is never about an old record, and "the €9 went back" may be.
  if (kind === undefined) return !wasRead || (hasAmount && happening.amounts.length > 0);
  // What was there before this conversation has presumably been paid for, or paid back.
  const impliedBy: Partial<Record<ClaimKind, ClaimKind>> = { payment: "order", arrival: "refund" };
  return happening.kind === undefined || happening.kind === kind || (wasRead && happening.kind === impliedBy[kind]);
}
