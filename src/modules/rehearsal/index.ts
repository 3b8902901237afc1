import { featureOf } from "../../desk/feature.ts";

export const rehearsal = featureOf({ name: "rehearsal" });
