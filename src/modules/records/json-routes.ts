// The shop's records, in and out as JSON.
import { Readable } from "node:stream";
import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { exportShop, importRecords } from "../../import/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { downloadAs } from "../../server/download.ts";
import { flag } from "../../server/fields.ts";
import { adminRoute, answers, body, json } from "../../server/route.ts";
import { adminsOnly } from "../../server/staff-auth.ts";
import { importProblemSchema, RECORD_KINDS, reportJson, reportSchema, throwWithFact } from "./report.ts";

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_RECORDS = 10_000;

export const importQuery = z.object({
  dry_run: flag.optional().describe("Report what would change, and change nothing"),
  currency: z.string().max(10).optional(),
  site: z.string().max(200).optional().describe("For links to products. Default: the first of `origins`"),
  stock_is_current: flag.optional().describe("The stock counts already allow for what was sold in chat"),
});

const exportAll = adminRoute("GET /export", {
  summary: "The shop file",
  responses: answers(z.looseObject({ currency: z.string() }), "Customers, products, orders, tickets and the ledger"),
});

function put(kind: (typeof RECORD_KINDS)[number]) {
  const list = z.array(z.unknown()).max(MAX_RECORDS, `at most ${MAX_RECORDS} records a request`);
  const error = `it must be a list of ${kind}, or an object with only the list "${kind}"`;
  return adminRoute(`PUT /${kind}`, {
    summary: `Add or update ${kind} by id, all or nothing. The others are left alone`,
    description: "Records are shaped as in the shop file, and follow the rules of an import.",
    maxBytes: MAX_BYTES,
    request: { query: importQuery, body: body(z.union([list, z.strictObject({ [kind]: list })], { error })) },
    responses: {
      200: json(reportSchema, "What changed"),
      default: { description: "A problem", content: { "application/problem+json": { schema: importProblemSchema } } },
    },
  });
}

export function recordRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  // Its body is a stream, which the route's JSON type cannot describe.
  const { middleware: _, ...described } = exportAll;
  routes.openAPIRegistry.registerPath(described);
  routes.get("/export", adminsOnly, () => {
    const bytes = Readable.toWeb(Readable.from(exportShop(desk.store), { objectMode: false }));
    const name = `shop-${iso(desk.now()).slice(0, 10)}.json`;
    return new Response(bytes, {
      headers: { "content-type": "application/json", "content-disposition": downloadAs(name) },
    });
  });

  for (const kind of RECORD_KINDS) {
    routes.openapi(put(kind), async (c) => {
      const sent = c.req.valid("json");
      const {
        dry_run: dryRun,
        currency,
        stock_is_current: stockIsCurrent,
        site = desk.config.origins[0],
      } = c.req.valid("query");
      const records = Array.isArray(sent) ? sent : (sent[kind] ?? []);
      const options = { dryRun, currency, stockIsCurrent, site, withSamples: dryRun };
      return c.json(reportJson(await importRecords(desk.store, kind, records, options).catch(throwWithFact)), 200);
    });
  }
}
