// What a scenario file may say, once each value such as `{ fr, en }` has been replaced by that of one language.
import { z } from "zod";
import { SHIPPED_LANGUAGES } from "../../lang/languages.ts";
import { ENTRY_KINDS } from "../../shop/entry.ts";
import { policyShape } from "../../shop/policy.ts";
import { TASK_KINDS } from "../../shop/records.ts";

export const LANGUAGE_CODES = SHIPPED_LANGUAGES.map(({ code }) => code);
export const MAX_TURNS = 40;
const MAX_TEXT_CHARS = 8_000;

const text = z.string().trim().min(1).max(MAX_TEXT_CHARS);
/** YAML reads 0100 as the number 100. */
const id = z.string("expected an id in quotes").min(1);
const amount = z.union([z.number().min(0), z.string().regex(/^\d+(\.\d+)?$/)], "expected an amount such as 19.99");
const record = z.record(z.string(), z.json());
const none = z.literal("none");

const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item).min(1));

/** Each entry must be there. An entry that is itself a list offers alternatives. */
const words = listOf(listOf(z.preprocess((value) => (typeof value === "number" ? String(value) : value), text)));

const call = z.strictObject({
  tool: listOf(text),
  with: record.optional(),
  finds: words.optional(),
  refused: text.optional(),
});

const entry = z.strictObject({
  kind: z.enum(ENTRY_KINDS),
  order: id.optional(),
  amount: amount.optional(),
  items: z.record(z.string(), z.int().min(1)).optional(),
  for: z.array(id).optional(),
  method: id.optional(),
});

const simpleChecks = {
  calls: listOf(call).optional(),
  says: words.optional(),
  never_says: words.optional(),
  shows: words.optional(),
  recap: z.union([none, z.strictObject({ tool: text, total: amount.optional() })]).optional(),
  ticket: z.union([none, z.strictObject({ about: words.optional() })]).optional(),
  booked: z.array(entry).optional(),
  tasks: z.array(z.enum(TASK_KINDS)).optional(),
  state: z.enum(["open", "awaiting_confirmation", "awaiting_approval", "with_human"]).optional(),
};

const isFilled = [(value: object) => Object.keys(value).length > 0, "expected at least one check"] as const;

const checks = z
  .strictObject({
    ...simpleChecks,
    any: z
      .array(z.strictObject(simpleChecks).refine(...isFilled))
      .min(2)
      .optional(),
  })
  .refine(...isFilled);

const expectations = { must: checks.optional(), should: checks.optional() };

const step = z.union([z.strictObject({ call: text, with: record.default({}) }), z.strictObject({ say: text })]);

const turn = z.strictObject({
  say: text,
  photo: z.boolean().optional(),
  /** Before the message, staff end the open tasks of each kind with that choice. */
  staff: z.partialRecord(z.enum(TASK_KINDS), text).optional(),
  unless: checks.optional(),
  ...expectations,
  script: z.array(step).default([]),
});

const records = z.array(record).default([]);

export const variantSchema = z
  .strictObject({
    name: z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}/._-]{0,79}$/u, "expected up to 80 letters, digits and / . _ -"),
    about: text.optional(),
    language: z.enum(LANGUAGE_CODES).optional(),
    customer: id.optional(),
    date: z.union([z.iso.date(), z.iso.datetime()], "expected a date such as 2026-03-16").optional(),
    shop: z
      .union([text, z.strictObject({ currency: text, customers: records, products: records, orders: records })])
      .optional(),
    help: text.optional(),
    extensions: z.array(text).optional(),
    policy: z.strictObject(policyShape).prefault({}),
    turns: z.array(turn).min(1).max(MAX_TURNS),
    ...expectations,
  })
  .refine(({ must, turns }) => must || turns.some((it) => it.must), "it needs a `must`, of its own or in a turn");

export type Checks = z.output<typeof checks>;
export type CallCheck = z.output<typeof call>;
export type EntryCheck = z.output<typeof entry>;
export type Words = z.output<typeof words>;

/** A scenario in one language, with its paths resolved. */
export type Variant = Required<Pick<Parsed, "language" | "shop">> & Parsed;
type Parsed = z.output<typeof variantSchema>;

export interface Scenario {
  name: string;
  about: string;
  file: string;
  variants: Variant[];
}
