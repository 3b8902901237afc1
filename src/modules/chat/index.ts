// The customer's side of a conversation over HTTP, and the widget that uses it.
import { defineFeature } from "../../desk/feature.ts";
import { widgetSchema } from "./settings.ts";

export const chat = defineFeature({
  name: "chat",
  settings: { widget: widgetSchema.optional() },
  load: ({ config: { widget = {} } }) => ({
    name: "chat",
    routes: async () => (await import("./routes.ts")).routesWith(widget),
  }),
});
