// The figures behind the console's charts.

import { MINUTE_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { anonymiseFacts, noteChange } from "./changes.ts";
import { compactTallies, countEvent } from "./tallies.ts";

export const reports = featureOf({
  name: "reports",
  async on(event, tx, emit) {
    await countEvent(event, tx, emit);
    await noteChange(event, tx, emit);
  },
  periodic: {
    compact_tallies: { everyMs: MINUTE_MS, run: ({ store }) => store.database.write(["tallies"], compactTallies) },
    recount_conversations: {
      everyMs: MINUTE_MS,
      run: async (desk, stopping) => (await import("./recount.ts")).recountRound(desk, stopping),
    },
  },
  erase: { conversations: anonymiseFacts },
  routes: async () => (await import("./routes.ts")).routes,
});
