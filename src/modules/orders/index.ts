// Staff's work on orders: each order's card, the actions on it, and telling the customer what came of them.
import { featureOf } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import { describeTelling, queueTelling, TELL_JOB, tellJob } from "./telling.ts";

export const orders = featureOf({
  name: "orders",
  on: queueTelling,
  jobs: { [TELL_JOB]: described(tellJob, describeTelling) },
  routes: async () => (await import("./routes.ts")).routes,
});
