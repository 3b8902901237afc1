// Rehearsals: past tickets are played on a scratch copy of the shop, to show what the assistant would do with them.
import { HOUR_MS } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { featureOf } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import { deleteExpired, erase, exported } from "./privacy.ts";

const job = () => import("./job.ts");

export const rehearsal = featureOf({
  name: "rehearsal",
  jobs: {
    rehearsal: described<Desk>(
      async (...given) => (await job()).rehearsalJob(...given),
      async (...given) => (await job()).describeJob(...given),
    ),
  },
  periodic: { expire_rehearsals: { everyMs: HOUR_MS, run: deleteExpired } },
  routes: async () => (await import("./routes.ts")).routes,
  erase,
  export: exported,
});
