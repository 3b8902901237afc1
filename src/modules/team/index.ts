import { featureOf } from "../../desk/feature.ts";
import { teamSettings } from "./settings.ts";

export const team = featureOf({ name: "team", editable: teamSettings });
