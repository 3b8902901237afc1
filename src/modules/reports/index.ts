// The figures behind the console's charts.

import { MINUTE_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { compactTallies, countEvent } from "./tallies.ts";

export const reports = featureOf({
  name: "reports",
  on: countEvent,
  periodic: {
    compact_tallies: { everyMs: MINUTE_MS, run: ({ store }) => store.database.write(["tallies"], compactTallies) },
  },
  routes: async () => (await import("./routes.ts")).routes,
});
