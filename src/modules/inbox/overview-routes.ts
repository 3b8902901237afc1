// The state of the desk as a whole, and the switch that pauses the model.

import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { modelPause, pauseModel, resumeModel, usesModel } from "../../desk/model-switch.ts";
import { LISTED_JOBS } from "../../desk/outbox.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { time } from "../../server/fields.ts";
import { adminRoute, answers, body, staffRoute } from "../../server/route.ts";
import type { Caller } from "../../server/staff-auth.ts";
import { COUNTED_ASIDE, LISTED_MENTIONS, unseenShareAlerts, workload } from "./workload.ts";

const overviewSchema = z
  .object({
    waiting: z.object({
      conversations: z.int(),
      unanswered: z.int(),
      approvals: z.int(),
      tasks: z.int(),
      intents: z.int().describe("External actions whose outcome is unknown"),
    }),
    views: z
      .object({
        open: z.int(),
        mine: z.int(),
        unassigned: z.int(),
        snoozed: z.int(),
        set_aside: z.int().describe(`Counted up to ${COUNTED_ASIDE}`),
      })
      .describe("How much each of the inbox's views holds, for the caller"),
    unread_mentions: z
      .array(z.object({ conversation_id: z.string(), at: time }))
      .describe(`The caller's latest ${LISTED_MENTIONS}, the latest first`),
    failed_jobs: z.int().describe(`Counted up to ${LISTED_JOBS}`),
    failing_jobs: z.int().describe(`Still being tried, counted up to ${LISTED_JOBS}`),
    share_alerts: z.int().describe("How many of `GET /share-alerts` nobody has marked as seen"),
    uses_model: z.boolean().describe("False in guided mode: there is no model, or it is paused or over budget"),
    over_budget: z.boolean().describe("Whether today's budget is spent"),
    paused: z.object({ by: z.string(), since: time }).nullable(),
    currency: z.string(),
    retention_days: z.int().nullable(),
    origins: z.array(z.string()).describe("The sites that may show the widget"),
    sends_mail: z.boolean(),
    is_demo: z.boolean(),
  })
  .openapi("Overview");

const read = staffRoute("GET /overview", {
  summary: "How much waits for staff, and whether the model is paused",
  responses: answers(overviewSchema, "The overview"),
});

const pause = adminRoute("PUT /model", {
  summary: "Pause the model, or let it answer again. While it is paused, customers get guided mode",
  request: { body: body(z.object({ paused: z.boolean() })) },
  responses: answers(overviewSchema, "The overview"),
});

export function overviewRoutes(routes: AdminRouter, { desk, demo }: ServerContext): void {
  const { store } = desk;

  async function overview({ session }: Caller) {
    const paused = await modelPause(desk);
    const unknown = (await desk.shop.intents()).filter(({ status }) => status === "unknown");
    const { waiting, ...inbox } = await workload(store.database.sql, session?.accountId, desk.now());
    return {
      waiting: { ...waiting, intents: unknown.length },
      ...inbox,
      failed_jobs: (await store.outbox.dead(LISTED_JOBS)).length,
      failing_jobs: (await store.outbox.failing(LISTED_JOBS)).length,
      share_alerts: await unseenShareAlerts(store.database.sql),
      uses_model: await usesModel(desk),
      over_budget: await desk.spending.isDaySpent(),
      paused: paused ? { by: paused.staff, since: iso(paused.since) } : null,
      currency: await store.data.currency(),
      retention_days: desk.config.retention_days ?? null,
      origins: desk.config.origins,
      sends_mail: desk.mailer !== undefined,
      is_demo: demo !== undefined,
    };
  }

  routes.openapi(read, async (c) => c.json(await overview(c.var.staff), 200));
  routes.openapi(pause, async (c) => {
    await (c.req.valid("json").paused ? pauseModel(desk, c.var.staff.name) : resumeModel(desk));
    return c.json(await overview(c.var.staff), 200);
  });
}
