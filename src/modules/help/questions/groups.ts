// Puts together the questions that ask the same thing.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Meaning } from "../../../base/meaning.ts";
import type { Language } from "../../../lang/language.ts";
import { stemOf, termsOf } from "../terms.ts";
import type { Vectors } from "./vectors.ts";

/** How alike the questions of two groups must be, on average, for them to be joined. Chosen on the tuning part of bench/help-questions. */
export const MIN_LIKENESS = { meaning: 0.42, words: 0.26 };
/** What words count for beside meaning. The model finds all questions to a shop rather alike, and words tell them apart. */
const WORDS_WEIGHT = 0.5;
/** In a short list, a term would seem common only because two questions share it. */
const MIN_SAMPLE = 100;

export interface Wording {
  text: string;
  language: Language;
}

/** Of two questions, by their places in the list. About 0 if they are unrelated, and about 1 if they are the same. */
type Likeness = (a: number, b: number) => number;

/** `sums` adds up the likeness of its members to those of each other group, by that group's `place`. */
type Group = { place: number; members: number[]; sums: Float32Array };

/** With no vectors, it goes by words alone. */
export async function groupQuestions<Item extends Wording>(
  items: readonly Item[],
  meaning: Meaning,
  vectors: Vectors | undefined,
  thresholds = MIN_LIKENESS,
) {
  const by = vectors ? ("meaning" as const) : ("words" as const);
  const inOrder = vectors && items.map(({ text }) => vectors.get(text));
  const likeness = inOrder ? withMeaning(byWords(items), inOrder, meaning) : byWords(items);
  const groups = await gather(items.length, likeness, thresholds[by]);
  return { by, groups: groups.map((group) => group.flatMap((at) => items[at] ?? [])) };
}

/** Joins the two groups that are most alike, until no two are alike enough. Each keeps the order of the list. */
async function gather(count: number, likeness: Likeness, threshold: number): Promise<number[][]> {
  const groups: Group[] = [];
  for (let place = 0; place < count; place++) {
    const sums = new Float32Array(count);
    for (const other of groups) sums[other.place] = other.sums[place] = likeness(place, other.place);
    groups.push({ place, members: [place], sums });
    await yieldToOthers();
  }

  for (let pair = closestPair(groups, threshold); pair; pair = closestPair(groups, threshold)) {
    const [kept, joined] = pair;
    groups.splice(groups.indexOf(joined), 1);
    kept.members.push(...joined.members);
    for (const other of groups)
      kept.sums[other.place] = other.sums[kept.place] = sumBetween(kept, other) + sumBetween(joined, other);
    await yieldToOthers();
  }
  return groups.map(({ members }) => members.sort((a, b) => a - b));
}

function closestPair(groups: readonly Group[], threshold: number): [Group, Group] | undefined {
  let closest: [Group, Group] | undefined;
  let toBeat = threshold;
  for (const second of groups) {
    for (const first of groups) {
      if (first === second) break;
      const mean = sumBetween(first, second) / (first.members.length * second.members.length);
      if (mean > toBeat) [closest, toBeat] = [[first, second], mean];
    }
  }
  return closest;
}

function sumBetween(a: Group, b: Group): number {
  return a.sums[b.place] ?? 0;
}

function withMeaning(words: Likeness, vectors: readonly (Float32Array | undefined)[], meaning: Meaning): Likeness {
  return (a, b) => {
    const [first, second] = [vectors[a], vectors[b]];
    const closeness = first && second ? meaning.closeness(first, second) : 0;
    return (1 - WORDS_WEIGHT) * closeness + WORDS_WEIGHT * words(a, b);
  };
}

/** The share of their stems and subjects that two questions have in common. Subjects are the same in every language. */
function byWords(items: readonly Wording[]): Likeness {
  const terms = items.map(({ text, language }) => {
    const forms = termsOf(text, language).flatMap(({ word, subjects }) => [stemOf(word, language), ...subjects]);
    return new Set(forms);
  });
  const counts = new Map<string, number>();
  for (const term of terms.flatMap((set) => [...set])) counts.set(term, (counts.get(term) ?? 0) + 1);
  // A term that many questions have, such as "delivery", says little about which of them ask the same.
  const weightOf = (term: string) => Math.log(1 + Math.max(items.length, MIN_SAMPLE) / (counts.get(term) ?? 1)) ** 2;
  const total = (some: Iterable<string>) => [...some].reduce((sum, term) => sum + weightOf(term), 0);
  const totals = terms.map(total);
  return (a, b) => {
    const common = total([...(terms[a] ?? [])].filter((term) => terms[b]?.has(term)));
    return common === 0 ? 0 : common / Math.sqrt((totals[a] ?? 1) * (totals[b] ?? 1));
  };
}
