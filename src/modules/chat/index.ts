// The customer's side of a conversation over HTTP, and the widget that uses it.
import { featureOf } from "../../desk/feature.ts";

export const chat = featureOf({ name: "chat", routes: async () => (await import("./routes.ts")).routes });
