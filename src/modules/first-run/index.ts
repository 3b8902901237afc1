// The checklist that takes an owner from an empty desk to a first answer.
import { featureOf } from "../../desk/feature.ts";

export const firstRun = featureOf({ name: "first-run", routes: async () => (await import("./routes.ts")).routes });
