// The jobs that are failing or were given up, such as mail and webhooks, for staff to retry or drop.

import { type FailedJob, withoutLane } from "../../db/queue/queue.ts";
import { ok, warning } from "../../desk/check.ts";
import { featureOf } from "../../desk/feature.ts";
import { LISTED_JOBS } from "../../desk/outbox.ts";

export const failedJobs = featureOf(
  { name: "jobs", routes: async () => (await import("./routes.ts")).routes },
  async ({ store, hasDatabase }) => {
    if (!hasDatabase) return undefined;
    const dead = summary(await store.outbox.dead(LISTED_JOBS), "given up");
    if (dead) return warning(dead, "Mend the cause, then run: guichet doctor --retry-jobs");
    const failing = summary(await store.outbox.failing(LISTED_JOBS), "failing");
    return failing ? warning(failing, "Mend the cause. A running server tries them again.") : ok("none given up");
  },
);

function summary(jobs: FailedJob[], state: string): string | undefined {
  const [latest] = jobs;
  const count = jobs.length === LISTED_JOBS ? `${jobs.length} or more` : jobs.length;
  return latest && `${count} ${state}; the latest, a ${withoutLane(latest.kind)}: ${latest.error}`;
}
