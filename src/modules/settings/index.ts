// Settings as the console shows and saves them.
import { CONFIG_FILE } from "../../desk/config.ts";
import { featureOf } from "../../desk/feature.ts";
import { shadowedIn } from "./shadowed.ts";

export const settings = featureOf({
  name: "settings",
  start({ settings: { saved, file }, onWarning }) {
    const shadowed = shadowedIn(file, saved);
    if (shadowed.length > 0) onWarning?.(`the console's settings win over ${CONFIG_FILE} for ${shadowed.join(", ")}`);
  },
  routes: async () => (await import("./routes.ts")).routes,
});
