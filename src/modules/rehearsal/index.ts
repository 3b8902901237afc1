// Rehearsals: past tickets are played on a scratch copy of the shop, to show what the assistant would do with them.
import { HOUR_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { deleteExpired, erase, exported } from "./privacy.ts";

export const rehearsal = featureOf({
  name: "rehearsal",
  jobs: { rehearsal: async (...given) => (await import("./job.ts")).rehearsalJob(...given) },
  periodic: { expire_rehearsals: { everyMs: HOUR_MS, run: deleteExpired } },
  routes: async () => (await import("./routes.ts")).routes,
  erase,
  export: exported,
});
