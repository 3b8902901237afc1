// The claims of one reply, found by pattern and by meaning, against the journal.
import type { Claim, ClaimWords } from "../../lang/claims.ts";
import { wordsOf } from "../../lang/words.ts";
import { report, type Scope } from "../scope.ts";
import { within } from "../timing.ts";
import { Backing } from "./backing.ts";
import type { Meant } from "./by-meaning.ts";
import { type Claimed, claimOf, takesAsKnown } from "./claims.ts";
import type { Evidence } from "./evidence.ts";
import { grammarOf } from "./grammar.ts";
import { isHedged } from "./hedges.ts";
import type { CustomClaim } from "./options.ts";
import { type Clause, clausesOf, type Sentence } from "./sentences.ts";

/** Each costs a few milliseconds of the meaning model. The rest of a longer reply is read by pattern alone. */
const MAX_CLAUSES_BY_MEANING = 30;
const MIN_WORDS_FOR_MEANING = 3;
/** For all of one reply. It allows for the start of the local model. */
const MEANING_MS = 15_000;
const SHOP_CLAIMS: (Claim | undefined)[] = ["order", "refund", "cancellation", "return", "exchange"];

/** Returns a function that gives the clauses of a sentence which nothing bears out. */
export function claimCheck(evidence: Evidence, scope: Scope) {
  const { engine, agent, spent, signal } = scope;
  const byMeaning = engine.claimsByMeaning;
  const custom = engine.replyCheck.claims ?? [];
  const dealsInOrders =
    [...agent.tools.values()].some((tool) => tool.kind === "action" && SHOP_CLAIMS.includes(tool.does)) ||
    evidence.events.some((event) => event.type === "called" && event.facts?.some(({ claim }) => claim === "order"));
  const isWorthAsking = dealsInOrders || custom.some(({ examples }) => examples?.length);
  const meaningDeadline = Math.min(engine.clock.now() + MEANING_MS, spent.since + engine.limits.turnMs);
  let backing: Backing | undefined;
  let askedOfMeaning = 0;

  function isBacked(claim: Claimed | CustomClaim): boolean {
    if (!("clause" in claim)) return isShown(claim, scope);
    // The guesses are made for shops. "Your return on this fund" and "I have summarised it" claim nothing.
    if (takesAsKnown(claim) || (!dealsInOrders && (claim.isGuess || claim.isVague))) return true;
    backing ??= new Backing(evidence);
    return backing.isBacked(claim);
  }

  async function meantBy({ written }: Clause): Promise<Meant[]> {
    const timeLeft = Math.floor(meaningDeadline - engine.clock.now());
    // A slow model only costs the reply this part of its check.
    return timeLeft > 0 ? within(timeLeft, signal, () => byMeaning.claimsIn(written)).catch(() => []) : [];
  }

  async function claimIn(clause: Clause, isMainReading: boolean): Promise<Claimed | CustomClaim | undefined> {
    const own = custom.find(({ patterns = [] }) => patterns.some((pattern) => clause.written.search(pattern) >= 0));
    if (own) return isHedged(clause) ? undefined : own;
    const claimed = claimOf(clause);
    const mayAsk = isMainReading && isWorthAsking && byMeaning.isAvailable && askedOfMeaning < MAX_CLAUSES_BY_MEANING;
    if (claimed?.kinds.length || !mayAsk || !isPlainStatement(clause)) return claimed;
    askedOfMeaning++;
    const meant = await meantBy(clause);
    const kinds = meant.filter((claim) => typeof claim === "string");
    const vague = kinds.length > 0 ? { clause, lead: clause.folded, kinds, isVague: true } : claimed;
    return typeof meant[0] === "object" ? meant[0] : vague;
  }

  return async (sentence: Sentence): Promise<string[]> => {
    const unbacked: string[] = [];
    const [main]: ClaimWords[] = sentence.readings;
    for (const clause of clausesOf(sentence)) {
      const claim = await claimIn(clause, clause.words === main);
      if (claim && !isBacked(claim)) unbacked.push(clause.written);
    }
    return unbacked;
  };
}

/** Meaning is poor at telling "I can do it" from "I have done it", so words decide that first. */
function isPlainStatement(clause: Clause): boolean {
  const { harmless, tenses } = grammarOf(clause.words);
  const isHarmless =
    clause.isInQuestion || [harmless, tenses.unsettled].some((it) => it.test(clause.folded)) || isHedged(clause);
  return !isHarmless && wordsOf(clause.folded).length >= MIN_WORDS_FOR_MEANING;
}

/** A test of the developer's that throws shows nothing. */
function isShown({ actions = [], isShownBy }: CustomClaim, scope: Scope): boolean {
  return scope.journal.events.some((event) => {
    if (event.type === "committed") return actions.includes(event.effect.tool) && !event.effect.pending;
    if (event.type !== "called" || event.outcome.status !== "ok") return false;
    try {
      return isShownBy?.({ tool: event.tool, output: event.outcome.output });
    } catch (error) {
      report(scope, "isShownBy", error);
      return false;
    }
  });
}
