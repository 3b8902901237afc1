// How an import stops, and how it warns.
import { GuichetError } from "../../runtime/index.ts";
import type { BadValue } from "./bad-values.ts";
import { groupOf, type ImportFact, inEnglish } from "./english.ts";
import { type Example, type Place, quote } from "./facts.ts";
import type { Problem } from "./problems.ts";
import type { Counted, Warning } from "./warnings.ts";

export type { BadValue, Counted, Example, ImportFact, Place, Problem };
export { quote };

export class ImportError extends GuichetError {
  readonly fact: ImportFact;

  constructor(code: "bad_input" | "too_large" | "conflict", fact: ImportFact) {
    super(code, inEnglish(fact));
    this.fact = fact;
  }
}

export function badInput(place: Place, problem: Problem): ImportError {
  return new ImportError("bad_input", { ...problem, place });
}

export function badValue(place: Place, found: unknown, problem: BadValue): ImportError {
  return new ImportError("bad_input", { ...problem, place, value: quote(found) });
}

export function tooLarge(place: Place, problem: Problem | (BadValue & { value: string })): ImportError {
  return new ImportError("too_large", { ...problem, place });
}

const EXAMPLES = 3;
/** Some warnings come again with every row. This many of each topic are remembered, so as to count those once. */
const REMEMBERED = 1_000;

/** Keeps the first few warnings on each topic and counts the rest, so that a huge file gives a short report. */
export class Warnings {
  readonly #topics = new Map<string, { first: ImportFact[]; seen: Set<string>; count: number }>();
  readonly #counted = new Map<string, Counted & { examples: Example[]; count: number }>();

  add(warning: Warning, place?: Place): void {
    const name = groupOf(warning.code);
    const topic = this.#topics.get(name) ?? { first: [], seen: new Set(), count: 0 };
    this.#topics.set(name, topic);
    const key = JSON.stringify([warning, place]);
    if (topic.seen.has(key)) return;
    if (topic.seen.size < REMEMBERED) topic.seen.add(key);
    if (topic.count++ < EXAMPLES) topic.first.push({ ...warning, place });
  }

  /** One warning for all the records with the same fault: `2 orders (#1001, #1004) with no e-mail`. */
  count(example: string | Example, fault: Counted): void {
    const key = JSON.stringify(fault);
    const counted = this.#counted.get(key) ?? { ...fault, examples: [], count: 0 };
    this.#counted.set(key, counted);
    if (counted.count++ < EXAMPLES) counted.examples.push(typeof example === "string" ? { text: example } : example);
  }

  list(): ImportFact[] {
    const listed = [...this.#topics].flatMap(([topic, { first, count }]): ImportFact[] =>
      count > EXAMPLES ? [...first, { code: "more", count: count - EXAMPLES, detail: topic }] : first,
    );
    return [...listed, ...this.#counted.values()];
  }
}
