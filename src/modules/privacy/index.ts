// A customer's right to a copy of their data and to its erasure, and the shop's limit on keeping conversations.

import { MINUTE_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { applyRetention } from "./retention.ts";
import { scrubIfAsked } from "./scrub.ts";

export const privacy = featureOf({
  name: "privacy",
  periodic: {
    retention: {
      everyMs: MINUTE_MS,
      run: (desk) => applyRetention(desk).finally(() => scrubIfAsked(desk.store.database)),
    },
  },
  routes: async () => (await import("./routes.ts")).routes,
});
