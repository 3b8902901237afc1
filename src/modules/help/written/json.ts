import { z } from "@hono/zod-openapi";
import { iso } from "../../../base/time.ts";
import { time } from "../../../server/fields.ts";
import type { PageVersion } from "./live.ts";
import { MAX_TEXT_CHARS, type PageSummary } from "./versions.ts";

export const MAX_ADDRESS_CHARS = 2_000;

export function oneLine(maxChars: number) {
  return z
    .string()
    .trim()
    .max(maxChars)
    .refine((text) => !/[\p{Cc}\p{Cs}]/u.test(text), "expected one line of text");
}

/** A page as it is sent. What is pasted from a word processor or a PDF often has other line breaks. */
export const contentShape = {
  title: oneLine(200).min(1),
  text: z
    .string()
    .max(MAX_TEXT_CHARS)
    .overwrite((text) => text.replace(/\r\n|[\r\v\f]/g, "\n"))
    .refine((text) => !/(?![\n\t])[\p{Cc}\p{Cs}]/u.test(text), "expected text with no control characters")
    .describe("In Markdown. Each heading starts a passage"),
  keywords: oneLine(500).default("").describe("Other words for the subject, with commas between them"),
  language: oneLine(35).nullable().default(null).describe("A language's code. Without it, the text tells"),
  url: oneLine(MAX_ADDRESS_CHARS)
    .regex(/^https?:\/\/\S+$/, "expected an address that starts with https://")
    .refine((url) => URL.canParse(url), "expected an address")
    .nullable()
    .default(null)
    .describe("Where customers can read the page"),
  replaces: oneLine(MAX_ADDRESS_CHARS)
    .min(1)
    .nullable()
    .default(null)
    .describe("The `location` of a page of the folder or of a site, which is then no longer searched"),
};

export const contentSchema = z
  .object({
    title: z.string(),
    text: z.string(),
    keywords: z.string(),
    language: z.string().nullable(),
    url: z.string().nullable(),
    replaces: z.string().nullable(),
  })
  .openapi("HelpContent");

const savedShape = { version: z.int(), author: z.string(), saved_at: time };

export const summarySchema = z
  .object({
    id: z.string(),
    title: z.string(),
    language: z.string().nullable(),
    replaces: z.string().nullable(),
    ...savedShape,
  })
  .openapi("HelpPage");

export const versionSchema = z
  .object({ ...savedShape, content: z.union([contentSchema, z.null()]).describe("Null if it deleted the page") })
  .openapi("HelpVersion");

export function summaryJson({ page_id, saved_at, ...page }: PageSummary): z.infer<typeof summarySchema> {
  return { id: page_id, ...page, saved_at: iso(saved_at) };
}

export function versionJson(row: PageVersion): z.infer<typeof versionSchema> {
  const { version, author, title, text, keywords, language, url, replaces } = row;
  const content = row.is_deleted ? null : { title, text, keywords, language, url, replaces };
  return { version, author, saved_at: iso(row.saved_at), content };
}
