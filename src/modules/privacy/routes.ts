import { z } from "@hono/zod-openapi";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { idParams, queryText, time } from "../../server/fields.ts";
import { jsonDownload } from "../../server/json-download.ts";
import { profileSchema } from "../../server/record-schemas.ts";
import { adminRoute, answers, answersNothing } from "../../server/route.ts";
import { eraseConversation, eraseCustomer } from "./erasure.ts";
import { customerExport } from "./export.ts";
import { LISTED, openWorkOf, TASK_FATES } from "./open-work.ts";

const params = z.object({ id: queryText });
const records = z.array(z.looseObject({ id: z.string() }));

const exportAll = adminRoute("GET /customers/{id}/export", {
  summary: "All that is stored about a customer",
  request: { params },
  responses: answers(
    profileSchema.extend({
      exported_at: time,
      currency: z.string(),
      record_under_email: profileSchema.shape.customer.describe("A second record, from a file that had no ids"),
      ledger: z.array(z.unknown()),
      conversations: records,
      extension_data: z
        .array(z.object({ customer_id: z.string(), name: z.string(), key: z.string(), value: z.unknown() }))
        .optional(),
    }),
    "Their record, orders, ledger entries and conversations",
  ),
});

const openWork = adminRoute("GET /customers/{id}/open-work", {
  summary: `A customer's oldest ${LISTED} open tasks and waiting approvals, and what erasing them would do to those`,
  request: { params, query: z.object({ locale: z.enum(["en", "fr"]).default("en").describe("Of the summaries") }) },
  responses: answers(
    z.object({
      tasks: z.array(z.object({ id: z.string(), kind: z.string(), summary: z.string(), fate: z.enum(TASK_FATES) })),
      task_count: z.int(),
      approvals: z
        .array(
          z.object({ id: z.string(), tool: z.string(), total: z.string().optional(), currency: z.string().optional() }),
        )
        .describe("An erasure deletes these, and frees what they hold"),
      approval_count: z.int(),
    }),
    "What waits for staff",
  ),
});

const erase = adminRoute("DELETE /customers/{id}", {
  summary: "Erase a customer and their conversations. Orders and the ledger stay, anonymised",
  request: { params },
  responses: answers(
    z.object({
      customers: z.int(),
      conversations: z.int(),
      anonymised_orders: z.int(),
      anonymised_entries: z.int(),
      scrub_pending: z
        .boolean()
        .describe("The erased bytes are still in the SQLite file. Removing them is tried each minute"),
    }),
    "How many records were deleted, and how many anonymised",
  ),
});

const eraseOne = adminRoute("DELETE /conversations/{id}", {
  summary: "Erase a conversation, with its tickets and approvals",
  request: { params: idParams },
  responses: answersNothing,
});

function privacyRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(exportAll, async (c) =>
    jsonDownload("customer.json", await customerExport(desk, c.req.valid("param").id)),
  );

  routes.openapi(openWork, async (c) =>
    c.json(await openWorkOf(desk, c.req.valid("param").id, c.req.valid("query").locale), 200),
  );

  routes.openapi(erase, async (c) => {
    const erasure = await eraseCustomer(desk, c.req.valid("param").id);
    const { anonymisedOrders, anonymisedEntries, isScrubPending, ...deleted } = erasure;
    const anonymised = { anonymised_orders: anonymisedOrders, anonymised_entries: anonymisedEntries };
    return c.json({ ...deleted, ...anonymised, scrub_pending: isScrubPending }, 200);
  });

  routes.openapi(eraseOne, async (c) => {
    await eraseConversation(desk, c.req.valid("param").id);
    return c.body(null, 204);
  });
}

export const routes: Routes = { admin: [privacyRoutes] };
