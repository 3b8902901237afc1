// The customer's side of a conversation over HTTP, and the widget that uses it.
import { featureOf } from "../../desk/feature.ts";
import { widgetSettings } from "./settings.ts";

export const chat = featureOf({
  name: "chat",
  editable: widgetSettings,
  routes: async () => (await import("./routes.ts")).routes,
});
