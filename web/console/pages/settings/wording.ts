// Settings and their values in the owner's words.

import { calendarDay, money, number } from "../../lib/format.ts";
import type { FieldWords } from "../../words/areas/setting-fields.ts";
import { language, t, wordFor } from "../../words/index.ts";
import { countryName, currencyName, languageName } from "../../words/names.ts";
import { isSame, itemsIn, kindOf, lookUp, orDefault, partOf, partsIn, type Schema, withoutNull } from "./schema.ts";

const SHORT_LIST = 5;
const words = t.settings.values;

export function wordsOf(path: string): FieldWords {
  return lookUp<FieldWords>(t.settings.fields, path) ?? { label: path };
}

export function optionName(path: string, option: string): string {
  return wordFor(wordsOf(path).options ?? {}, option);
}

/** Of an entry in a map. */
export function keyName(path: string, key: string): string {
  if (path === "woocommerce.statuses") return key;
  return path === "currency_rates" ? `${currencyName(key)} (${key})` : countryName(key);
}

/** What a whole number counts, going by the end of its path. */
export function unitOf(path: string): "day" | "hour" | undefined {
  const unit = /(?:[._])(day|hour)s(?:_[a-z_]+)?$/.exec(path)?.[1];
  return unit === "day" || unit === "hour" ? unit : undefined;
}

export function describe(path: string, schema: Schema, given: unknown, currency: string): string {
  const value = orDefault(given, schema);
  const kind = kindOf(path, schema);
  const nothing = wordsOf(path).empty ?? (kind === "section" || kind === "hours" ? words.off : words.none);
  if (value === undefined || value === null) return nothing;
  if (typeof value === "boolean") return value ? words.on : words.off;
  if (value instanceof Object && "typed" in value) return String(value.typed);
  const part = (key: string | number, of: unknown) => describe(`${path}.${key}`, partOf(schema, key), of, currency);
  const unit = unitOf(path);

  switch (kind) {
    case "amount":
      return money(Number(value), currency);
    case "integer":
      return unit ? words.counted[unit](Number(value)) : number(Number(value));
    case "number":
      return Number(value).toLocaleString(language, { maximumFractionDigits: 12 });
    case "choice":
      return optionName(path, String(value));
    case "choices":
      return (
        itemsIn(value)
          .map((it) => optionName(path, String(it)))
          .join(", ") || nothing
      );
    case "lines":
      return itemsIn(value).join(", ") || nothing;
    case "list":
      return (
        itemsIn(value)
          .map((it, index) => part(index, it))
          .join(" | ") || words.none
      );
    case "localText":
      if (typeof value === "string") return value;
      return Object.entries(value)
        .map(([code, text]) => words.named(languageName(code), text))
        .join(" · ");
    case "map":
    case "section":
    case "hours": {
      const parts = partsOf(path, schema, [value]).map(({ key, label }) => {
        return words.named(label, part(key, partOr(value, key, kind)));
      });
      return parts.join(kind === "map" ? " | " : " · ") || nothing;
    }
    default:
      return schema.format === "date" ? `${calendarDay(String(value))} ${String(value).slice(0, 4)}` : String(value);
  }
}

export interface Change {
  path: string;
  label: string;
  before: string;
  after: string;
}

/** Only the parts of a value that differ, so that one changed day does not bring the whole week with it. */
export function changesIn(
  { path, label }: Pick<Change, "path" | "label">,
  schema: Schema,
  values: [before: unknown, after: unknown],
  currency: string,
): Change[] {
  const [before, after] = [orDefault(values[0], schema), orDefault(values[1], schema)];
  if (isSame(before, after)) return [];
  const kind = kindOf(path, schema);
  const hasParts = kind === "section" || kind === "hours" || kind === "map";
  if (hasParts && before && after) {
    return partsOf(path, schema, [before, after]).flatMap(({ key, label: name }) => {
      const part = { path: `${path}.${key}`, label: `${label} › ${name}` };
      const [old, next] = [partOr(before, key, kind), partOr(after, key, kind)];
      const isAddedOrRemoved = kind === "map" && (old === undefined || next === undefined);
      if (!isAddedOrRemoved) return changesIn(part, partOf(schema, key), [old, next], currency);
      const entry = (value: unknown) =>
        value === undefined ? words.notListed : describe(part.path, partOf(schema, key), value, currency);
      return { ...part, before: entry(old), after: entry(next) };
    });
  }
  const text = (value: unknown) => describe(path, schema, value, currency);
  const [removed, added] = [onlyIn(before, after), onlyIn(after, before)];
  const keepsSome = removed.length < itemsIn(before).length && removed.length + added.length > 0;
  const isLong = itemsIn(before).length > (kind === "list" ? 1 : SHORT_LIST);
  if (kind === "choices" || !isLong || !keepsSome) return [{ path, label, before: text(before), after: text(after) }];
  const among = (items: unknown[]) => (items.length > 0 ? `…, ${text(items)}` : "…");
  return [{ path, label, before: among(removed), after: among(added) }];
}

function onlyIn(list: unknown, other: unknown): unknown[] {
  return itemsIn(list).filter((item) => !itemsIn(other).some((it) => isSame(item, it)));
}

function partsOf(path: string, schema: Schema, values: unknown[]): { key: string; label: string }[] {
  const { properties } = withoutNull(schema);
  if (properties) return Object.keys(properties).map((key) => ({ key, label: wordsOf(`${path}.${key}`).label }));
  const keys = new Set(values.flatMap((value) => Object.keys(partsIn(value))));
  return [...keys].map((key) => ({ key, label: keyName(path, key) }));
}

/** In a map, null is an entry with nothing of its own, such as a country with the usual fee. */
function partOr(value: unknown, key: string, kind: string): unknown {
  const part = partsIn(value)[key];
  return kind === "map" && part === null ? {} : part;
}
