import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import { conversationRoutes } from "../modules/chat/routes.ts";
import { widgetRoutes } from "../modules/chat/widget-routes.ts";
import { mcpRoutes } from "../modules/mcp/routes.ts";
import { proxiedRoutes } from "../modules/shopify/routes.ts";
import { incomingWebhookRoutes } from "../modules/tasks/webhook-routes.ts";
import type { ServerContext } from "./context.ts";
import { demoRoutes, thisMachineOnly } from "./demo.ts";
import type { Load } from "./load.ts";
import { requestLog, routeOf } from "./log.ts";
import { json, problems, router } from "./openapi.ts";
import { shopOriginsOnly } from "./origins.ts";
import { internalProblem, problem, problemFor } from "./problems.ts";
import { staffRoutes } from "./staff/index.ts";

const health = createRoute({
  method: "get",
  path: "/healthz",
  summary: "Whether the server can reach its database",
  responses: { 200: json(z.object({ status: z.literal("ok") }), "Ready"), ...problems },
});

export function createApp(context: ServerContext, load: Load): OpenAPIHono {
  const app = router();
  app.use(requestLog(context.log));
  if (context.watchRequests) app.use(context.watchRequests);
  if (context.demo) app.use(thisMachineOnly).route("/", demoRoutes(context.desk, context.demo));
  for (const path of ["/v1/conversations/*", "/v1/widget"]) app.use(path, shopOriginsOnly(context.desk.config.origins));
  // After the origins, so that a browser may read a refusal.
  app.use(load.admit);
  app.route("/v1/conversations", conversationRoutes(context, load));
  app.route("/mcp", mcpRoutes(context));
  app.route("/", widgetRoutes(context));
  app.route("/", staffRoutes(context));
  app.route("/", incomingWebhookRoutes(context));
  app.route("/", proxiedRoutes(context));

  app.openapi(health, async (c) => {
    await context.desk.store.data.currency();
    return c.json({ status: "ok" as const }, 200);
  });
  app.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  app.doc31("/openapi.json", { openapi: "3.1.0", info: { title: "Guichet", version: "1" } });

  app.notFound((c) => problem(404, "not_found", `there is no route for ${c.req.method} on this path`));
  app.onError((error, c) => {
    const known = problemFor(error);
    if (!known) context.log.error({ err: error, method: c.req.method, route: routeOf(c) }, "a request failed");
    return known ?? internalProblem();
  });
  return app;
}
