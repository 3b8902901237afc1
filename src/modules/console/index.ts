// The console's files, the feed that tells it when to look again, and who else is looking.
import { featureOf } from "../../desk/feature.ts";

export const staffConsole = featureOf({
  name: "console",
  async routes() {
    const { consoleRoutes } = await import("./file-routes.ts");
    const { countWrites, changeFeed } = await import("./event-routes.ts");
    const { presenceRoutes } = await import("./presence.ts");
    return { open: [countWrites, consoleRoutes], admin: [changeFeed, presenceRoutes] };
  },
  erase: { conversations: (tx, ids) => tx.deleteFrom("presence").where("conversation_id", "in", ids).execute() },
});
