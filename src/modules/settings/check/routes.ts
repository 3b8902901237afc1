import { z } from "@hono/zod-openapi";
import { MINUTE_MS } from "../../../base/time.ts";
import { takeLease } from "../../../db/lease.ts";
import type { AdminRouter, ServerContext } from "../../../server/context.ts";
import { MAX_OVERRIDES_BYTES, overridesSchema } from "../../../server/overrides.ts";
import { problemSchema } from "../../../server/problems.ts";
import { adminRoute, body, eventStream, problems } from "../../../server/route.ts";
import { streamWork } from "../../../server/stream-work.ts";
import { policyIn } from "../../../shop/policy.ts";
import { MAX_MINUTES, runCheck } from "./run.ts";

const SEARCHES = { quick: { depth: 2, walks: 0 }, thorough: { depth: 3, walks: 10 } };
const LEASE = "policy_check";
/** Enough for a check that has just been stopped to give way. */
const PATIENCE_MS = 300;

const progressSchema = z.object({ steps: z.int(), states: z.int() });

const reportSchema = progressSchema
  .extend({
    rules: z.int().describe("How many were checked after each step"),
    violations: z.array(z.object({ rule: z.string(), problem: z.string(), story: z.array(z.string()) })),
    never_done: z.array(z.string()).describe("The actions that are on, and that no story could carry out"),
  })
  .openapi("PolicyCheck");

const check = adminRoute("POST /settings/check", {
  summary: "Run `guichet check` on the policy that these settings would give. Nothing is saved",
  description: `One runs at a time, over all servers. It stops after ${MAX_MINUTES} minutes, or when its caller leaves.`,
  maxBytes: MAX_OVERRIDES_BYTES,
  request: {
    body: body(z.strictObject({ overrides: overridesSchema, search: z.enum(["quick", "thorough"]).default("quick") })),
  },
  responses: {
    200: {
      description: "Its progress, then one other event",
      content: eventStream({
        progress: progressSchema,
        report: reportSchema,
        timed_out: z.object({ minutes: z.int() }),
        problem: problemSchema,
      }),
    },
    ...problems,
  },
});

export function checkRoutes(routes: AdminRouter, { desk, load, log }: ServerContext): void {
  routes.openapi(check, async (c) => {
    const { overrides, search } = c.req.valid("json");
    const request = { policy: policyIn(desk.settings.with(overrides)), ...SEARCHES[search] };
    const lease = await takeLease(desk.store.database, LEASE, { patienceMs: PATIENCE_MS, holder: "another check" });
    const timeout = AbortSignal.timeout(MAX_MINUTES * MINUTE_MS);
    return streamWork(
      c,
      async (send) => {
        // As a turn, it is interrupted when the server stops.
        const run = (stopping: AbortSignal) =>
          runCheck(request, AbortSignal.any([stopping, timeout, c.req.raw.signal]), (it) => send("progress", it));
        const report = await load.turn(LEASE, run).finally(lease.end);
        if (report) send("report", report);
        else if (timeout.aborted) send("timed_out", { minutes: MAX_MINUTES });
      },
      (err) => log.error({ err }, "the check of the policy failed"),
    );
  });
}
