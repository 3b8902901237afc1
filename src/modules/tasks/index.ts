// Tasks over HTTP: staff's list and their answers, the refunds that they start, and connectors' webhooks.
import { featureOf } from "../../desk/feature.ts";

export const tasks = featureOf({ name: "tasks", routes: async () => (await import("./routes.ts")).routes });
