import { featureOf } from "../../desk/feature.ts";

export const team = featureOf({ name: "team" });
