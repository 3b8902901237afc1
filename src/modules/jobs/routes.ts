import { z } from "@hono/zod-openapi";
import type { FailedJob } from "../../db/queue/queue.ts";
import { LISTED_JOBS } from "../../desk/outbox.ts";
import { TASK_JOB } from "../../desk/tasks/jobs.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { queryText } from "../../server/fields.ts";
import { adminRoute, answers, answersNothing } from "../../server/route.ts";
import { jobJson, jobSchema } from "./json.ts";

const params = z.object({ id: queryText });
const retried = answers(z.object({ retried: z.int() }), "How many start afresh");

const listSchema = z.object({ items: z.array(jobSchema), more: z.boolean() });

const list = adminRoute("GET /failed-jobs", {
  summary: `The latest ${LISTED_JOBS} jobs that were given up, such as e-mails and webhooks`,
  responses: answers(listSchema, "The last to fail comes first"),
});

const retryAll = adminRoute("POST /failed-jobs/retry", {
  summary: "Give every failed job a fresh start, listed or not",
  responses: retried,
});

const retry = adminRoute("POST /failed-jobs/{id}/retry", {
  summary: "Give one failed job a fresh start",
  request: { params },
  responses: retried,
});

const discard = adminRoute("DELETE /failed-jobs/{id}", {
  summary: "Drop a listed job for good",
  request: { params },
  responses: answersNothing,
});

const hastened = answers(z.object({ retried: z.int() }), "How many are now due. One that is running is not counted");

const listFailing = adminRoute("GET /failing-jobs", {
  summary: `The latest ${LISTED_JOBS} jobs that have failed and will be tried again, payouts among them`,
  responses: answers(listSchema, "The last to start failing comes first"),
});

const hastenAll = adminRoute("POST /failing-jobs/retry", {
  summary: "Try every failing job now, listed or not",
  responses: hastened,
});

const hasten = adminRoute("POST /failing-jobs/{id}/retry", {
  summary: "Try one failing job now",
  request: { params },
  responses: hastened,
});

function jobRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const { store, now } = desk;

  async function listJson(jobs: FailedJob[]) {
    const items = [];
    for (const job of jobs.slice(0, LISTED_JOBS)) items.push(await jobJson(job, desk));
    return { items, more: jobs.length > items.length };
  }

  routes.openapi(listFailing, async (c) => c.json(await listJson(await store.outbox.failing(LISTED_JOBS + 1)), 200));
  routes.openapi(hastenAll, async (c) => c.json({ retried: await store.outbox.hasten(now()) }, 200));
  routes.openapi(hasten, async (c) =>
    c.json({ retried: await store.outbox.hasten(now(), [c.req.valid("param").id]) }, 200),
  );

  routes.openapi(list, async (c) => c.json(await listJson(await store.outbox.dead(LISTED_JOBS + 1)), 200));

  routes.openapi(retryAll, async (c) => c.json({ retried: await store.outbox.revive(now()) }, 200));

  routes.openapi(retry, async (c) => {
    const count = await store.outbox.revive(now(), [c.req.valid("param").id]);
    if (count === 0) throw noSuchJob();
    return c.json({ retried: count }, 200);
  });

  routes.openapi(discard, async (c) => {
    const job = (await store.outbox.dead(LISTED_JOBS)).find(({ id }) => id === c.req.valid("param").id);
    if (!job) throw noSuchJob();
    if (job.kind === TASK_JOB) throw new GuichetError("conflict", "that job follows money or an order: retry it");
    await store.outbox.discard(job.id);
    return c.body(null, 204);
  });
}

function noSuchJob(): GuichetError {
  return new GuichetError("not_found", "there is no such failed job");
}

export const routes: Routes = { admin: [jobRoutes] };
