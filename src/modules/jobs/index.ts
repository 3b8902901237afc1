// The jobs that were given up, such as mail and webhooks, for staff to retry or drop.

import { ok, warning } from "../../desk/check.ts";
import { featureOf } from "../../desk/feature.ts";
import { LISTED_JOBS } from "../../desk/outbox.ts";

export const failedJobs = featureOf(
  { name: "jobs", routes: async () => (await import("./routes.ts")).routes },
  async ({ store, hasDatabase }) => {
    if (!hasDatabase) return undefined;
    const dead = await store.outbox.dead(LISTED_JOBS);
    const [latest] = dead;
    if (!latest) return ok("none given up");
    const count = dead.length === LISTED_JOBS ? `${dead.length} or more` : dead.length;
    return warning(
      `${count} given up; the latest, a ${latest.kind}: ${latest.error}`,
      "Mend the cause, then run: guichet doctor --retry-jobs",
    );
  },
);
