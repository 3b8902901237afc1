// The fields that many routes take or give.
import { z } from "@hono/zod-openapi";

/** An id of ours, in a path. */
export const pathId = z.string().regex(/^[\w-]{1,100}$/, "not an id");
export const idParams = z.object({ id: pathId });
export const messageId = z.int().min(0).max(1e9);
export const idempotencyHeader = z.object({ "idempotency-key": z.string().min(1).max(255).optional() });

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

export const colleagueSchema = z.object({ id: z.string(), name: z.string() }).openapi("Colleague");

/** With `.nullable()`, the document would say that every `Person` may be null, if it met that use first. */
export const personOrNull = z.union([personSchema, z.null()]);

export const periodQuery = z.object({
  days: z.coerce.number().int().min(1).max(366).default(30).describe("Ending with today"),
  utc_offset: z.coerce.number().int().min(-720).max(840).default(0).describe("Minutes east of UTC"),
});
