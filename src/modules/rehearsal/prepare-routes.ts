// Choosing a rehearsal's tickets. Nothing is played yet, so the owner can look at them and at the cost first.
import { z } from "@hono/zod-openapi";
import { inThread } from "../../base/thread.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams, queryText } from "../../server/fields.ts";
import { adminRoute, body, json, problems } from "../../server/route.ts";
import { columnQuestionSchema, rehearsalSchema } from "./json.ts";
import { MAX_FILE_MB, MAX_TICKETS, USUAL_TICKETS } from "./limits.ts";
import { refusal } from "./refusals.ts";
import { prepareAgain, prepareRehearsal } from "./rehearsals.ts";
import { readConversations } from "./sources/conversations.ts";
import type { CsvFile, CsvReading } from "./sources/csv-thread.ts";
import { isMbox, readMbox } from "./sources/mbox.ts";
import { describeRehearsal } from "./totals.ts";

const readCsv = inThread<CsvFile, CsvReading>("modules/rehearsal/sources/csv-thread.js", { keepMs: 10_000 });

const limit = z.coerce.number().int().min(1).max(MAX_TICKETS).default(USUAL_TICKETS).describe("The latest are taken");
const prepared = { 201: json(rehearsalSchema, "It is ready to be started"), ...problems };

const fromFile = adminRoute("POST /rehearsals/files", {
  summary: `Prepare a rehearsal from a CSV or an mbox of up to ${MAX_FILE_MB} MB`,
  maxBytes: MAX_FILE_MB * 1024 * 1024,
  request: {
    query: z.object({
      name: queryText.optional(),
      limit,
      column: z.coerce.number().int().min(1).optional().describe("The CSV's column of messages, counted from 1"),
    }),
    body: { content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } },
  },
  responses: { 200: json(columnQuestionSchema, "Send the file again with one of these as `column`"), ...prepared },
});

const fromConversations = adminRoute("POST /rehearsals", {
  summary: "Prepare a rehearsal from the desk's latest conversations",
  request: { body: body(z.strictObject({ limit })) },
  responses: prepared,
});

const again = adminRoute("POST /rehearsals/{id}/again", {
  summary: "Prepare a new rehearsal of the same tickets",
  request: { params: idParams },
  responses: prepared,
});

export function prepareRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(fromFile, async (c) => {
    const { name, limit, column } = c.req.valid("query");
    const bytes = Buffer.from(await c.req.arrayBuffer());
    const source = await (isMbox(bytes) ? readMbox(desk, bytes, limit) : readCsv({ bytes, limit, column }));
    if ("refused" in source) throw refusal(source.refused, source.message);
    if ("choose_from" in source) return c.json(source, 200);
    const id = await prepareRehearsal(desk, source, c.var.staff.name, name);
    return c.json(await describeRehearsal(desk, id), 201);
  });

  routes.openapi(fromConversations, async (c) => {
    const source = await readConversations(desk, c.req.valid("json").limit);
    const id = await prepareRehearsal(desk, source, c.var.staff.name);
    return c.json(await describeRehearsal(desk, id), 201);
  });

  routes.openapi(again, async (c) => {
    const id = await prepareAgain(desk, c.req.valid("param").id, c.var.staff.name);
    return c.json(await describeRehearsal(desk, id), 201);
  });
}
