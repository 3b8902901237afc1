// The console's files, and the feed that tells it when to look again.
import { featureOf } from "../../desk/feature.ts";

export const staffConsole = featureOf({
  name: "console",
  async routes() {
    const { consoleRoutes } = await import("./file-routes.ts");
    const { open, admin } = (await import("./event-routes.ts")).changeFeed();
    return { open: [...open, consoleRoutes], admin };
  },
});
