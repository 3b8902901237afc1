import { featureOf } from "../../desk/feature.ts";

export const assist = featureOf({ name: "assist" });
