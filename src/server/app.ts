import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import type { ServerContext } from "./context.ts";
import { conversationAuth } from "./customer.ts";
import { demoRoutes, thisMachineOnly } from "./demo.ts";
import { CUSTOMER_BODY_BYTES, maxBody } from "./limits.ts";
import { requestLog, routeOf } from "./log.ts";
import { json, problems, router } from "./openapi.ts";
import { shopOriginsOnly } from "./origins.ts";
import { internalProblem, problem, problemFor } from "./problems.ts";
import { adminAuth, privateAnswers, SESSION_COOKIE } from "./staff-auth.ts";

const health = createRoute({
  method: "get",
  path: "/healthz",
  summary: "Whether the server can reach its database",
  responses: { 200: json(z.object({ status: z.literal("ok") }), "Ready"), ...problems },
});

export async function createApp(context: ServerContext): Promise<OpenAPIHono> {
  const modules = await Promise.all(context.desk.modules.flatMap((module) => module.routes?.() ?? []));
  const app = router();
  app.use(requestLog(context.log));
  if (context.watchRequests) app.use(context.watchRequests);
  if (context.demo) app.use(thisMachineOnly).route("/", demoRoutes(context.desk, context.demo));
  for (const path of ["/v1/conversations/*", "/v1/widget"]) app.use(path, shopOriginsOnly(context.desk.config.origins));
  // After the origins, so that a browser may read a refusal.
  app.use(context.load.admit);
  app.use("/v1/conversations/*", maxBody(CUSTOMER_BODY_BYTES));
  app.use("/v1/admin/*", privateAnswers);

  // A route that answers ends the request, so the open ones come before the checks. Signing in is one of them.
  for (const group of modules.flatMap(({ open = [] }) => open)) app.route("/", group(context));
  app.use("/v1/conversations/:id/*", conversationAuth(context));
  for (const group of modules.flatMap(({ conversation = [] }) => conversation))
    app.route("/v1/conversations", group(context));
  app.use("/v1/admin/*", adminAuth(context, modules));
  for (const group of modules.flatMap(({ admin = [] }) => admin)) app.route("/v1/admin", group(context));

  app.openapi(health, async (c) => {
    await context.desk.store.data.currency();
    return c.json({ status: "ok" as const }, 200);
  });
  app.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  app.openAPIRegistry.registerComponent("securitySchemes", "session", {
    type: "apiKey",
    in: "cookie",
    name: SESSION_COOKIE,
  });
  app.doc31("/openapi.json", { openapi: "3.1.0", info: { title: "Guichet", version: "1" } });

  app.notFound((c) => problem(404, "not_found", `there is no route for ${c.req.method} on this path`));
  app.onError((error, c) => {
    const known = problemFor(error);
    if (!known) context.log.error({ err: error, method: c.req.method, route: routeOf(c) }, "a request failed");
    return known ?? internalProblem();
  });
  return app;
}
