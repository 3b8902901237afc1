import { z } from "@hono/zod-openapi";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { adminRoute, answers, body } from "../../server/route.ts";
import type { Caller } from "../../server/staff-auth.ts";
import { isMarked, MARKS, stepsDone } from "./steps.ts";

const checklistSchema = z
  .object({
    dismissed: z.boolean(),
    done: z.object({
      name: z.boolean().describe("The shop has a name"),
      products: z.boolean(),
      orders: z.boolean(),
      policy: z.boolean().describe("A rule has been changed in the console, or the policy accepted as it stands"),
      help: z.boolean().describe("There is a help page, or a site to read them from"),
      widget: z.boolean().describe("A site may show the widget"),
      answer: z.boolean().describe("A customer's message has been answered"),
      model: z.boolean(),
      mail: z.boolean(),
      second_factor: z.boolean().describe("Of the caller's own account"),
      colleague: z.boolean().describe("There is more than one account"),
      rehearsal: z.boolean().describe("One has been played, whole or in part"),
    }),
  })
  .openapi("FirstRun");

const read = adminRoute("GET /first-run", {
  summary: "Which steps of setting up the desk are done",
  responses: answers(checklistSchema, "The checklist"),
});

const mark = adminRoute("PUT /first-run", {
  summary: "Hide the checklist from every admin or show it again, or accept the policy as it stands",
  request: { body: body(z.strictObject({ dismissed: z.boolean(), policy_reviewed: z.boolean() }).partial()) },
  responses: read.responses,
});

function checklistRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const { database } = desk.store;

  async function checklist({ session }: Caller) {
    return { dismissed: await isMarked(database.sql, "dismissed"), done: await stepsDone(desk, session?.accountId) };
  }

  routes.openapi(read, async (c) => c.json(await checklist(c.var.staff), 200));

  routes.openapi(mark, async (c) => {
    const given = c.req.valid("json");
    await database.write(["first run"], async (tx) => {
      for (const key of ["dismissed", "policy_reviewed"] as const) {
        if (given[key] === undefined) continue;
        const row = { name: MARKS[key], staff: c.var.staff.name, since: desk.now() };
        await tx.deleteFrom("switches").where("name", "=", row.name).execute();
        if (given[key]) await tx.insertInto("switches").values(row).execute();
      }
    });
    return c.json(await checklist(c.var.staff), 200);
  });
}

export const routes: Routes = { admin: [checklistRoutes] };
