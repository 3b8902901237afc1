import { featureOf } from "../../desk/feature.ts";
import { ratingSettings } from "./settings.ts";

export const ratings = featureOf({ name: "ratings", editable: ratingSettings });
