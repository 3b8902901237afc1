// What staff work from: conversations, approvals and customers.
import { featureOf } from "../../desk/feature.ts";
import { updateInbox } from "./projection.ts";

export const inbox = featureOf({
  name: "inbox",
  on: updateInbox,
  routes: async () => (await import("./routes.ts")).routes,
  export: { conversation: async (id, desk) => (await import("./json.ts")).conversationJson(desk, id) },
});
