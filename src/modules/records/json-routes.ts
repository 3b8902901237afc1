// The shop's records, in and out as JSON.
import { Readable } from "node:stream";
import { z } from "@hono/zod-openapi";
import { exportShop, type ImportReport, importRecords } from "../../import/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { flag } from "../../server/fields.ts";
import { adminRoute, answers, body } from "../../server/route.ts";
import { adminsOnly } from "../../server/staff-auth.ts";

export const RECORD_KINDS = ["products", "customers", "orders"] as const;
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_RECORDS = 10_000;

const counts = z.object({ added: z.int(), updated: z.int(), unchanged: z.int() });

export const reportSchema = z
  .object({
    dry_run: z.boolean(),
    currency: z.string().nullable(),
    currency_assumed: z.boolean().optional().describe("Nobody has named the currency, so it can still be corrected"),
    replaced_currency: z.string().optional().describe("The currency that this import corrects"),
    files: z.array(z.object({ name: z.string(), kind: z.string() })),
    customers: counts,
    products: counts,
    orders: counts,
    ledger: counts,
    warnings: z.array(z.string()),
  })
  .openapi("ImportReport");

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
    responses: answers(reportSchema, "What changed"),
  });
}

export function recordRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  // Its body is a stream, which the route's JSON type cannot describe.
  const { middleware: _, ...described } = exportAll;
  routes.openAPIRegistry.registerPath(described);
  routes.get("/export", adminsOnly, () => {
    const bytes = Readable.toWeb(Readable.from(exportShop(desk.store), { objectMode: false }));
    return new Response(bytes, { headers: { "content-type": "application/json" } });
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
      return c.json(
        reportJson(await importRecords(desk.store, kind, records, { dryRun, currency, stockIsCurrent, site })),
        200,
      );
    });
  }
}

export function reportJson({
  dryRun,
  currencyAssumed,
  replacedCurrency,
  ...report
}: ImportReport): z.infer<typeof reportSchema> {
  return { dry_run: dryRun, currency_assumed: currencyAssumed, replaced_currency: replacedCurrency, ...report };
}
