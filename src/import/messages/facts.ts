// What an import has to say is kept as facts, and worded last: by `english.ts` here, and by the console for itself.
import type { RecordKind } from "../mirror.ts";

export type Place = {
  file?: string;
  sheet?: string;
  row?: number;
  /** The column's header. */
  column?: string;
  /** In JSON that cannot be parsed. */
  line?: number;
  /** In JSON that can, such as `products[3].price`. */
  path?: string;
  option?: "currency" | "encoding" | "map" | "site";
};

/** One of the records that a warning counts. An amount comes with its row. */
export type Example = { text: string; row?: number };

/** All that a fact may hold beside its code. Each code has a few of these. */
export type Values = {
  /** What was found, as `quote` writes it. */
  value: string;
  /** A second value, id or amount, which the first is compared with. */
  other: string;
  id: string;
  /** Of an encoding, a key, a type or a currency's sign. */
  name: string;
  kind: RecordKind;
  field: string;
  fields: string[];
  header: string;
  headers: string[];
  choices: readonly string[];
  amount: string;
  currency: string;
  /** The currency that something would change to. */
  wanted: string;
  /** The number of an earlier row. */
  earlier: number;
  limit: number;
  count: number;
  examples: Example[];
  /** In English, such as a parser's own words. */
  detail: string;
};

export type With<Names extends keyof Values> = Pick<Values, Names>;

export type Sentence = string | ((values: never) => string);

/** Each code of a catalogue, with the values that its sentence needs. */
export type FactOf<Catalogue> = {
  [Code in keyof Catalogue]: { code: Code } & (Catalogue[Code] extends (values: infer Needed) => string
    ? Needed
    : unknown);
}[keyof Catalogue];

/** A value as a message shows it: on one line, and short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 80 ? `${text.slice(0, 78)}…` : text;
}
