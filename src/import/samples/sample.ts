// The first records that an import adds and changes. A sample is cut to size as it is taken, whatever the record holds.
import type { Currency } from "../../shop/money.ts";
import { FIELDS_OF, type FieldValue, type Sampled } from "./fields.ts";

/** Of each kind: this many that are added, and as many that change. */
export const SAMPLE_RECORDS = 20;
const MAX_FIELDS = 30;
const MAX_CHARS = 200;
/** How much of a long text is shown ahead of its first difference. */
const LEAD_CHARS = 40;

export type FieldChange = { field: FieldValue[0]; of?: string; before: string | null; after: string | null };

export type Sample = {
  id: string;
  name?: string;
  /** Of its amounts. An order's may have been another before, and then `currency` is among the fields. */
  currency: Currency;
  fields: FieldChange[];
  /** How many more of its fields differ. */
  more: number;
};

export type Samples = Record<keyof Sampled, { added: Sample[]; updated: Sample[] }>;

export function noSamples(): Samples {
  const none = () => ({ added: [], updated: [] });
  return { customers: none(), products: none(), orders: none(), ledger: none() };
}

export function sampleOf<Kind extends keyof Sampled>(
  kind: Kind,
  before: Sampled[Kind] | undefined,
  after: Sampled[Kind],
  shopCurrency: Currency,
): Sample {
  const currencyOf = (record: Sampled[keyof Sampled]) => ("currency" in record && record.currency) || shopCurrency;
  const fieldsOf = (record: Sampled[Kind]) => keyed(FIELDS_OF[kind](record, currencyOf(record)));
  const [was, is] = [before ? fieldsOf(before) : keyed([]), fieldsOf(after)];
  const changes = [...new Map([...is, ...was])].flatMap(([key, { field, of }]): FieldChange[] => {
    const [before, after] = [was.get(key)?.text ?? null, is.get(key)?.text ?? null];
    return before === after ? [] : [{ field, of, before, after }];
  });
  const fields = changes.slice(0, MAX_FIELDS).map(shortened);
  return { ...identityOf(after), currency: currencyOf(after), fields, more: changes.length - fields.length };
}

function identityOf(record: Sampled[keyof Sampled]): Pick<Sample, "id" | "name"> {
  return { id: "sku" in record ? record.sku : record.id, name: "name" in record ? cut(record.name) : undefined };
}

/** Two lines of an order may be the same item, so a key also counts its namesakes. */
function keyed(fields: FieldValue[]) {
  const namesakes = new Map<string, number>();
  const entries = fields.map(([field, value, of]) => {
    const name = `${field} ${of}`;
    const nth = (namesakes.get(name) ?? 0) + 1;
    namesakes.set(name, nth);
    return [`${nth} ${name}`, { field, of, text: String(value ?? "") || null }] as const;
  });
  return new Map(entries);
}

/** Two long texts are cut so that their first difference shows. */
function shortened({ field, of, before, after }: FieldChange): FieldChange {
  let same = 0;
  while (before && after && before[same] === after[same]) same++;
  const from = same < MAX_CHARS - LEAD_CHARS ? 0 : same - LEAD_CHARS;
  return { field, of: of && cut(of), before: before && cut(before, from), after: after && cut(after, from) };
}

function cut(text: string, from = 0): string {
  const end = from + MAX_CHARS;
  // A cut may fall in the middle of a character.
  const kept = text.slice(from, end).replace(/\p{Cs}/gu, "");
  return `${from > 0 ? "…" : ""}${kept}${text.length > end ? "…" : ""}`;
}
