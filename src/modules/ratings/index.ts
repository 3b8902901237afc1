import { featureOf } from "../../desk/feature.ts";

export const ratings = featureOf({ name: "ratings" });
