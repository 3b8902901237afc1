// A language's words for the reply check, as compiled patterns.
import type { Claim, ClaimKind, ClaimWords, Verbs } from "../../lang/claims.ts";
import { cached } from "../../lang/words.ts";

/** Gives where the words that make a claim end in a clause, if it has them. */
type Finder = (clause: string) => number | undefined;

export type Grammar = ReturnType<typeof compile>;

export const grammarOf = cached(compile);

export function wholeWords(source: string, flags = ""): RegExp {
  return new RegExp(String.raw`\b(?:${source})\b`, flags);
}

function compile(words: ClaimWords) {
  const kinds = Object.entries(words.kinds) as [Claim, ClaimWords["kinds"][Claim]][];
  const { request, generality, ...hedges } = words.hedges;
  return {
    nouns: kinds.flatMap(([kind, { noun }]) => (noun ? [{ kind, pattern: wholeWords(noun) }] : [])),
    verbs: kinds.flatMap(([kind, { done, doing }]) =>
      done ? [{ kind, find: asserting(words, { done, doing }) }] : [],
    ),
    idioms: words.idioms.map(([kind, source]): { kind?: ClaimKind; find: Finder } => {
      return { kind, find: finder(new RegExp(source)) };
    }),
    /** Any word about a kind, whether or not it claims anything. */
    subjects: new Map(
      kinds.map(([kind, { noun, done, doing }]) => {
        return [kind, new RegExp(String.raw`\b(?:${[noun, done, doing].filter(Boolean).join("|")})`)];
      }),
    ),
    findCompleted: asserting(words, words.completion),
    findDeed: finder(new RegExp(words.deed)),
    harmless: wholeWords(words.harmless),
    staff: wholeWords(words.staff),
    orderAsAside: wholeWords(words.orderAsAside),
    clauseBreak: new RegExp(
      String.raw`,\s|\s?;\s|\s[-–—]\s|—|\s?\p{Emoji_Presentation}+\s|\s${words.conjunctions}\s`,
      "iu",
    ),
    hedges: {
      ...eachAsWords(hedges),
      request: wholeWords(`^${request}`),
      generality: wholeWords(`^${generality}`),
    },
    tenses: eachAsWords({ ...words.tenses }),
  };
}

function asserting(words: ClaimWords, verbs: Verbs): Finder {
  // Most clauses have none of the verbs, and looking for those alone is many times quicker.
  const anyVerb = new RegExp(String.raw`\b(?:${[verbs.done, verbs.doing].filter(Boolean).join("|")})`);
  const find = finder(new RegExp(String.raw`(?:${words.assertions(verbs).join("|")})(?!\w)`));
  return (clause) => (anyVerb.test(clause) ? find(clause) : undefined);
}

function finder(pattern: RegExp): Finder {
  return (clause) => {
    const match = pattern.exec(clause);
    return match ? match.index + match[0].length : undefined;
  };
}

function eachAsWords<Name extends string>(sources: Record<Name, string>): Record<Name, RegExp> {
  const patterns = Object.entries<string>(sources).map(([name, source]) => [name, wholeWords(source)]);
  return Object.fromEntries(patterns);
}

/** Whether a folded clause says that a request is approved, or even finished. */
export function saysDecided(clause: string, { tenses }: Grammar): boolean {
  return tenses.approved.test(clause) || tenses.finished.test(clause);
}
