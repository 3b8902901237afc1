// What the admin routes' descriptions have in common.
import { z } from "@hono/zod-openapi";
import type { Page } from "../db/paging.ts";
import { maxBody } from "./limits.ts";
import { json, problems } from "./openapi.ts";
import { adminsOnly } from "./staff-auth.ts";

const security: Record<string, string[]>[] = [{ bearer: [] }, { session: [] }];

export const smallBody = maxBody(64 * 1024);

export const forStaff = { tags: ["Staff"], security };
export const forAdmins = { tags: ["Admins"], security, middleware: adminsOnly };

export const time = z.iso.datetime();
/** Text that goes into a query: PostgreSQL's cannot hold a NUL. */
export const queryText = z.string().regex(/^\P{Cc}{0,300}$/u, "at most 300 characters, on one line");
export const flag = z.enum(["true", "false"]).transform((value) => value === "true");

export const paging = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  after: queryText.optional().describe("The `next` of the page before"),
});

export const personSchema = z
  .object({ id: z.string(), name: z.string().nullable(), email: z.string().nullable() })
  .openapi("Person");

/** With `.nullable()`, the document would say that every `Person` may be null, if it met that use first. */
export const personOrNull = z.union([personSchema, z.null()]);

export function answers<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { 200: json(schema, description), ...problems };
}

export function answersPage<Item extends z.ZodType>(item: Item) {
  return answers(z.object({ items: z.array(item), next: z.string().nullable() }), "A page");
}

export function answersText(type: string, description: string) {
  return { 200: { description, content: { [type]: { schema: z.string() } } }, ...problems };
}

export const answersNothing = { 204: { description: "Done" }, ...problems };

export function pageJson<Item, Json>({ items, next }: Page<Item>, json: (item: Item) => Json): Page<Json> {
  return { items: items.map(json), next };
}
