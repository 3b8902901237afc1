// "90 days to return" against a source that says 30.
import type { FigureWords } from "../../lang/claims.ts";
import { cached } from "../../lang/words.ts";
import { type Evidence, fieldsOf } from "./evidence.ts";
import { grammarOf, wholeWords } from "./grammar.ts";
import { matchesOf } from "./matches.ts";
import { inFigures } from "./numbers.ts";
import { type Clause, clausesOf, type Sentence } from "./sentences.ts";

/** A month counts as 30 days and a year as 12 months, so that "24 months" is "two years". */
const HOURS = { hour: 1, day: 24, week: 168, month: 720, year: 8640 };
type Unit = keyof typeof HOURS;
const UNITS = Object.keys(HOURS) as Unit[];

const MAX_ADDED = 12;

export interface Duration {
  text: string;
  /** Both ends of a range. */
  hours: number[];
  unit: Unit;
}

const patternsOf = cached(({ durations, upTo, elapsed, comparing }: FigureWords) => {
  const range = String.raw`(?<![\w.,:])(\d{1,4})(?:(?: ?[-–/] ?| ${upTo} )(\d{1,4}))?`;
  const units = UNITS.map((unit) => `(${durations[unit]})`).join("|");
  return {
    duration: new RegExp(String.raw`${range}[ -]?(?:${units})\b`, "g"),
    range: new RegExp(String.raw`${range}(?![.,]?\d)`, "g"),
    elapsed: wholeWords(elapsed),
    comparing: wholeWords(comparing),
  };
});

/** `text` is in figures. */
export function durationsIn(text: string, figures: FigureWords): Duration[] {
  return matchesOf(patternsOf(figures).duration, text).map(([found, from, to, ...units]) => {
    const unit = UNITS[units.findIndex(Boolean)] ?? "day";
    return { text: found, unit, hours: inHours([from, to], unit) };
  });
}

function inHours(counts: (string | undefined)[], unit: Unit): number[] {
  return counts.flatMap((count) => (count === undefined ? [] : Number(count) * HOURS[unit]));
}

/** Only a text that gives times, or a field that is named for the clause's subject, can be contradicted. */
export function durationCheck(evidence: Evidence): (sentence: Sentence) => string[] {
  const inTexts = evidence.gather(({ from, value }) =>
    from === "user" ? [] : evidence.proseIn(value).flatMap(inSource),
  );
  const fields = evidence.gather(({ value }) => inFields(value));
  // "I bought it three weeks ago" may be repeated.
  const elapsedForUser = evidence.gather((source) =>
    evidence.usersLatestIn(source).filter(tellsElapsed).flatMap(inSource),
  );

  function isKnown(hours: number, mayBeSum: boolean): boolean {
    const isGiven = (time: number) => inTexts.has(time) || fields.latest().some((field) => field.hours === time);
    const isSum = () => inTexts.latest(MAX_ADDED).some((part) => part * 2 < hours && isGiven(hours - part));
    return isGiven(hours) || elapsedForUser.has(hours) || (mayBeSum && isSum());
  }

  function unknownIn(clause: Clause): string[] {
    const { figures } = clause.words;
    const { elapsed, comparing } = patternsOf(figures);
    const text = clause.inFigures;
    const durations = durationsIn(text, figures);
    const hasSource = () =>
      inTexts.latest(1).length > 0 || fields.latest().some(({ subject }) => subject && text.includes(subject));
    if (durations.length === 0 || !hasSource()) return [];
    if (
      clause.isInQuestion ||
      elapsed.test(text) ||
      grammarOf(clause.words).hedges.negation.test(text.slice(0, text.indexOf(durations[0]?.text ?? "")))
    )
      return [];
    const mayBeSum = comparing.test(clause.all.join(" "));
    return durations.filter(({ hours }) => !hours.every((it) => isKnown(it, mayBeSum))).map((it) => it.text);
  }

  return (sentence) => clausesOf(sentence).flatMap(unknownIn);
}

/** In "two to three days in France, and four to six elsewhere", the second range has the unit of the first. */
function inSource({ text, readings }: Sentence): number[] {
  return readings.flatMap(({ figures }) => {
    const plain = inFigures(text, figures);
    const durations = durationsIn(plain, figures);
    const [first] = durations;
    if (!first) return [];
    const ranges = matchesOf(patternsOf(figures).range, plain).flatMap(([, from, to]) =>
      inHours([from, to], first.unit),
    );
    return [...durations.flatMap(({ hours }) => hours), ...ranges];
  });
}

function tellsElapsed({ text, readings }: Sentence): boolean {
  return readings.some(({ figures }) => patternsOf(figures).elapsed.test(inFigures(text, figures)));
}

/** `return_days: 30` has the subject "return". */
function inFields(result: unknown): { subject: string | undefined; hours: number }[] {
  return fieldsOf(result).flatMap(({ key, value }) => {
    const unit = typeof value === "number" && UNITS.find((name) => key.toLowerCase().includes(`${name}s`));
    if (!unit) return [];
    const subject = key
      .match(/[A-Z]?[a-z]{4,}/g)
      ?.map((word) => word.toLowerCase())
      .find((word) => word !== `${unit}s`);
    return { subject, hours: Number(value) * HOURS[unit] };
  });
}
