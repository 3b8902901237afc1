import { z } from "@hono/zod-openapi";
import { checkDisk, mayBeFull } from "../db/disk.ts";
import type { Router, ServerContext } from "./context.ts";
import { answers, openRoute } from "./route.ts";

const health = openRoute("GET /healthz", {
  summary: "Whether the server can reach its database, and that has room to write",
  responses: answers(z.object({ status: z.literal("ok") }), "Ready"),
});

export function healthRoute(routes: Router, { desk: { store } }: ServerContext): void {
  /** Anyone may call this route, so calls that overlap share one trial write. */
  let checking: Promise<void> | undefined;

  routes.openapi(health, async (c) => {
    await store.data.currency();
    if (mayBeFull(store.database.disk)) {
      checking ??= checkDisk(store.database).finally(() => {
        checking = undefined;
      });
      await checking;
    }
    return c.json({ status: "ok" as const }, 200);
  });
}
