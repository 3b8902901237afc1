// A fact as one line of English, which names the flags of `guichet import`.
import { BAD_VALUES, type BadValue } from "./bad-values.ts";
import { type Place, quote, type Sentence, type Values } from "./facts.ts";
import { PROBLEMS, type Problem } from "./problems.ts";
import { COUNTED, type Counted, WARNINGS, type Warning } from "./warnings.ts";

/** `more` stands for the warnings on a topic that a report leaves out. */
export type Code = (Problem | BadValue | Warning | Counted)["code"] | "more";

export type ImportFact = { code: Code; place?: Place } & Partial<Values>;

function byCode(groups: Record<string, Record<string, Sentence>>) {
  const entries = Object.entries(groups).flatMap(([group, sentences]) =>
    Object.entries(sentences).map(([code, sentence]) => [code, { group, sentence }] as const),
  );
  return new Map(entries);
}

const SENTENCES = byCode({ PROBLEMS, BAD_VALUES, ...WARNINGS, ...COUNTED });

export const CODES = ["more", ...SENTENCES.keys()] as [Code, ...Code[]];

/** A warning's topic, or the noun that it counts. */
export function groupOf(code: Code): string {
  return SENTENCES.get(code)?.group ?? code;
}

export function inEnglish(fact: ImportFact): string {
  const { code, place = {}, value, examples, count = 0 } = fact;
  if (code === "more") return `and ${count} more ${fact.detail}`;
  const sentence = SENTENCES.get(code)?.sentence ?? code;
  // The functions that make facts have checked that this one has the values of its code.
  const said = typeof sentence === "string" ? sentence : sentence(fact as never);
  if (examples) {
    const named = examples.map(({ text, row }) => (row === undefined ? text : `${text} on row ${row}`));
    if (count > examples.length) named.push("…");
    return `${count} ${groupOf(code)}${count > 1 ? "s" : ""} (${named.join(", ")}) ${said}`;
  }
  const where = placeInEnglish(place);
  return `${where && `${where}: `}${code in BAD_VALUES ? `${value} ` : ""}${said}`;
}

export function placeInEnglish({ option, file, sheet, row, column, line, path }: Place): string {
  const parts = [
    option && `--${option}`,
    file,
    sheet && `sheet "${sheet}"`,
    row && `row ${row}`,
    column !== undefined && `column ${quote(column)}`,
    line && `near line ${line}`,
    path,
  ];
  return parts.filter(Boolean).join(", ");
}
