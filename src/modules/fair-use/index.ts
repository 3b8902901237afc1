// Tells staff when someone has used up a share: in the console, and through webhooks.
import { HOUR_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { alertsAbout, forgetOldAlerts } from "./alerts.ts";
import { alertStaff } from "./reaction.ts";

export const fairUse = featureOf({
  name: "fair-use",
  on: alertStaff,
  periodic: { forget_share_alerts: { everyMs: HOUR_MS, run: forgetOldAlerts } },
  routes: async () => (await import("./routes.ts")).routes,
  erase: {
    conversations: (tx, ids) => tx.deleteFrom("share_alerts").where("conversation_id", "in", ids).execute(),
    customer: (tx, ids) =>
      tx.deleteFrom("share_alerts").where("holder_kind", "=", "customer").where("holder_id", "in", ids).execute(),
  },
  export: { customer: async (ids, { store }) => ({ shares_reached: await alertsAbout(store.database.sql, ids) }) },
});
