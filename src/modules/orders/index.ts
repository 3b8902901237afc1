// Staff's work on orders: each order's card, the actions on it, and telling the customer what came of them.
import { featureOf } from "../../desk/feature.ts";
import { queueTelling, TELL_JOB, tellCustomer } from "./telling.ts";

export const orders = featureOf({
  name: "orders",
  on: queueTelling,
  jobs: {
    async [TELL_JOB]({ conversation: run }, desk) {
      if (run !== null) await tellCustomer(desk, run);
    },
  },
  routes: async () => (await import("./routes.ts")).routes,
});
