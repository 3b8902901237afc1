// A scenario may give any value once for each language, as in `{ fr: oui, de: ja }`.
import { LANGUAGE_CODES } from "./schema.ts";

const MAX_DEPTH = 32;

export type Path = PropertyKey[];
type Fail = (path: Path, problem: string) => never;
type PerLanguage = Record<string, unknown>;

/** The language that the scenario names, or else all that its values have. English is the default, and comes last. */
export function languagesOf(scenario: unknown, fail: Fail): string[] {
  const { language } = Object(scenario);
  if (LANGUAGE_CODES.includes(language)) return [language];
  const found = new Set<string>();
  replacePerLanguage(scenario, fail, (value) => {
    for (const code of Object.keys(value)) found.add(code);
  });
  const others = LANGUAGE_CODES.filter((code) => code !== "en" && found.has(code));
  return found.size === 0 || found.has("en") ? [...others, "en"] : others;
}

export function inLanguage(scenario: unknown, language: string, fail: Fail): unknown {
  return replacePerLanguage(scenario, fail, (value, path) =>
    language in value
      ? value[language]
      : fail(path, `it has no value for ${language}, in which the scenario is played`),
  );
}

function replacePerLanguage(scenario: unknown, fail: Fail, pick: (value: PerLanguage, path: Path) => unknown): unknown {
  function replace(value: unknown, path: Path): unknown {
    if (path.length > MAX_DEPTH) fail([], `it is nested more than ${MAX_DEPTH} deep`);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item, index) => replace(item, [...path, index]));
    if (isPerLanguage(value)) return replace(pick(value, path), [...path, "…"]);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, replace(item, [...path, key])]));
  }
  return replace(scenario, []);
}

/** One key is not enough: it may be a SKU or a tool's argument. */
function isPerLanguage(value: object): value is PerLanguage {
  const keys = Object.keys(value);
  return keys.length > 1 && keys.every((key) => LANGUAGE_CODES.includes(key));
}
