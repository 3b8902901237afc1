import { z } from "@hono/zod-openapi";
import { intentSchema } from "../../desk/buttons.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { idParams, paging } from "../../server/fields.ts";
import { adminRoute, answers, answersNothing, answersPage, answersText, body } from "../../server/route.ts";
import { outcomeSchema, rehearsalSchema, summarySchema, ticketSchema } from "./json.ts";
import { MAX_CAP_USD, USUAL_CAP_USD } from "./limits.ts";
import { prepareRoutes } from "./prepare-routes.ts";
import { deleteRehearsal } from "./privacy.ts";
import { requireRehearsal, startRehearsal, stopRehearsal } from "./rehearsals.ts";
import { listTickets, ticketsCsv } from "./tickets.ts";
import { describeRehearsal, listRehearsals } from "./totals.ts";

const params = idParams;
const filter = z.object({ outcome: outcomeSchema.optional(), intent: intentSchema.optional() });
const described = answers(rehearsalSchema, "The rehearsal");

const terms = z.strictObject({
  use_model: z.boolean().optional().describe("False plays it in guided mode. Default: whether the desk has a model"),
  cap_usd: z.number().positive().max(MAX_CAP_USD).default(USUAL_CAP_USD).describe("For all of its tickets"),
});

const list = adminRoute("GET /rehearsals", {
  summary: "The rehearsals that are kept, newest first",
  request: { query: paging },
  responses: answersPage(summarySchema),
});

const show = adminRoute("GET /rehearsals/{id}", {
  summary: "A rehearsal's progress and totals",
  request: { params },
  responses: described,
});

const tickets = adminRoute("GET /rehearsals/{id}/tickets", {
  summary: "A rehearsal's tickets, each with what would have happened",
  request: { params, query: paging.extend(filter.shape) },
  responses: answersPage(ticketSchema),
});

const download = adminRoute("GET /rehearsals/{id}/tickets.csv", {
  summary: "A rehearsal's tickets, a line each",
  request: { params, query: filter },
  responses: answersText("text/csv", "CSV"),
});

const start = adminRoute("POST /rehearsals/{id}/start", {
  summary: "Play the tickets that are left, in the background. One rehearsal runs at a time",
  request: { params, body: body(terms) },
  responses: described,
});

const stop = adminRoute("POST /rehearsals/{id}/stop", {
  summary: "Stop a rehearsal after the ticket that is being played",
  request: { params },
  responses: described,
});

const remove = adminRoute("DELETE /rehearsals/{id}", {
  summary: "Delete a rehearsal with its tickets, even while it runs",
  request: { params },
  responses: answersNothing,
});

function rehearsalRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(list, async (c) => c.json(await listRehearsals(desk, c.req.valid("query")), 200));

  routes.openapi(show, async (c) => c.json(await describeRehearsal(desk, c.req.valid("param").id), 200));

  routes.openapi(tickets, async (c) => {
    const { id } = await requireRehearsal(db, c.req.valid("param").id);
    const { outcome, intent, ...page } = c.req.valid("query");
    return c.json(await listTickets(db, id, { outcome, intent }, page), 200);
  });

  routes.openapi(download, async (c) => {
    const { id } = await requireRehearsal(db, c.req.valid("param").id);
    return ticketsCsv(db, id, c.req.valid("query"));
  });

  routes.openapi(start, async (c) => {
    const { id } = c.req.valid("param");
    const { use_model: useModel, cap_usd: capUsd } = c.req.valid("json");
    await startRehearsal(desk, id, { useModel, capUsd });
    return c.json(await describeRehearsal(desk, id), 200);
  });

  routes.openapi(stop, async (c) => {
    const { id } = c.req.valid("param");
    await stopRehearsal(desk, id);
    return c.json(await describeRehearsal(desk, id), 200);
  });

  routes.openapi(remove, async (c) => {
    const { id } = c.req.valid("param");
    if (!(await deleteRehearsal(desk, id))) throw new GuichetError("not_found", `there is no rehearsal ${id}`);
    return c.body(null, 204);
  });
}

export const routes: Routes = { admin: [prepareRoutes, rehearsalRoutes] };
