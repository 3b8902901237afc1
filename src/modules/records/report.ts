// What the API answers of an import: its report, or why it stopped.
import { z } from "@hono/zod-openapi";
import { HTTPException } from "hono/http-exception";
import type { ImportReport } from "../../import/index.ts";
import { CODES } from "../../import/messages/english.ts";
import { ImportError, type ImportFact } from "../../import/messages/index.ts";
import { FIELDS } from "../../import/samples/fields.ts";
import { SAMPLE_RECORDS } from "../../import/samples/sample.ts";
import { problemFor, problemSchema } from "../../server/problems.ts";

export const RECORD_KINDS = ["products", "customers", "orders"] as const;

const texts = z.array(z.string()).readonly();

const place = z.object({
  file: z.string(),
  sheet: z.string(),
  row: z.int(),
  column: z.string().describe("Its header"),
  line: z.int().describe("In JSON that cannot be parsed"),
  path: z.string().describe("In JSON, such as products[3].price"),
  option: z.enum(["currency", "encoding", "map", "site"]),
});

const values = z.object({
  place: place.partial(),
  value: z.string().describe("What was found, written as JSON and cut at 80 characters"),
  other: z.string().describe("A second value, id or amount"),
  id: z.string(),
  name: z.string(),
  kind: z.enum(RECORD_KINDS),
  field: z.string(),
  fields: texts,
  header: z.string(),
  headers: texts,
  choices: texts,
  amount: z.string(),
  currency: z.string(),
  wanted: z.string().describe("The currency that something would change to"),
  earlier: z.int().describe("An earlier row"),
  limit: z.int(),
  count: z.int(),
  examples: z.array(z.object({ text: z.string(), row: z.int().optional() })).describe("The first that are counted"),
  detail: z.string().describe("In English"),
} satisfies Record<Exclude<keyof ImportFact, "code">, z.ZodType>);

const factSchema = z
  .object({ code: z.enum(CODES), ...values.partial().shape })
  .describe("A message as its code and its values, for you to word")
  .openapi("ImportFact");

const change = z.object({
  field: z.enum(FIELDS),
  of: z.string().optional().describe("The line, the option or the payment method that the field belongs to"),
  before: z.string().nullable(),
  after: z.string().nullable(),
});

const sample = z
  .object({
    id: z.string(),
    name: z.string().optional(),
    currency: z.string(),
    fields: z.array(change),
    more: z.int().describe("How many more of its fields differ"),
  })
  .openapi("ImportSample");

const samples = z.object({ added: z.array(sample), updated: z.array(sample) }).openapi("ImportSamples");
const counts = z.object({ added: z.int(), updated: z.int(), unchanged: z.int() });

export const reportSchema = z
  .object({
    dry_run: z.boolean(),
    currency: z.string().nullable(),
    currency_assumed: z.boolean().optional().describe("Nobody has named the currency, so it can still be corrected"),
    replaced_currency: z.string().optional().describe("The currency that this import corrects"),
    files: z.array(z.object({ name: z.string(), kind: z.string() })),
    sha256: z.string().optional().describe("Of a file that was uploaded"),
    customers: counts,
    products: counts,
    orders: counts,
    ledger: counts,
    samples: z
      .object({ customers: samples, products: samples, orders: samples, ledger: samples })
      .optional()
      .describe(`In a dry run: of each kind, the first ${SAMPLE_RECORDS} records to be added, and to be updated`),
    warnings: z.array(z.string()),
    warning_facts: z.array(factSchema).describe("One for each of `warnings`"),
  })
  .openapi("ImportReport");

export const importProblemSchema = z
  .object({ ...problemSchema.shape, fact: factSchema.optional() })
  .openapi("ImportProblem");

export function reportJson(report: ImportReport): z.infer<typeof reportSchema> {
  const { dryRun, currencyAssumed, replacedCurrency, warningFacts, ...rest } = report;
  return {
    dry_run: dryRun,
    currency_assumed: currencyAssumed,
    replaced_currency: replacedCurrency,
    ...rest,
    warning_facts: warningFacts,
  };
}

/** Throws `error` again, in such a way that its problem has its fact. */
export async function throwWithFact(error: unknown): Promise<never> {
  const usual = problemFor(error);
  if (!usual || !(error instanceof ImportError)) throw error;
  const body = JSON.stringify({ ...problemSchema.parse(await usual.json()), fact: error.fact });
  const res = new Response(body, { status: usual.status, headers: usual.headers });
  throw new HTTPException(undefined, { res, cause: error });
}
