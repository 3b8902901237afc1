import { OpenAPIHono } from "@hono/zod-openapi";
import type { Env } from "hono";
import { conversationAuth } from "./bearer.ts";
import type { RouteGroup, Routes, ServerContext } from "./context.ts";
import { demoRoutes, thisMachineOnly } from "./demo.ts";
import { freshSettings } from "./fresh-settings.ts";
import { healthRoute } from "./health.ts";
import { isUpload, maxBody, SMALL_BODY_BYTES } from "./limits.ts";
import { requestLog, routeOf } from "./log.ts";
import { shopOriginsOnly } from "./origins.ts";
import { internalProblem, problem, problemFor } from "./problems.ts";
import { adminAuth, privateAnswers, SESSION_COOKIE } from "./staff-auth.ts";

export async function createApp(context: ServerContext): Promise<OpenAPIHono> {
  const modules = await Promise.all(context.desk.modules.flatMap((module) => module.routes?.() ?? []));
  const app = router();
  const smallBody = maxBody(SMALL_BODY_BYTES);
  app.use(requestLog(context.log));
  if (context.watchRequests) app.use(context.watchRequests);
  if (context.demo) app.use(thisMachineOnly).route("/", demoRoutes(context.desk, context.demo));
  for (const path of ["/v1/conversations/*", "/v1/sign-out", "/v1/widget"])
    app.use(path, shopOriginsOnly(context.desk));
  // After the origins, so that a browser may read a refusal.
  app.use(context.load.admit, freshSettings(context));
  app.use("/v1/conversations/*", (c, next) => (isUpload(c) ? next() : smallBody(c, next)));
  app.use("/v1/admin/*", privateAnswers);

  function mount<E extends Env>(path: string, groupsOf: (module: Routes) => RouteGroup<E>[] | undefined): void {
    const routes = router<E>();
    for (const addTo of modules.flatMap((module) => groupsOf(module) ?? [])) addTo(routes, context);
    app.route(path, routes);
  }
  // A route that answers ends the request, so the open ones come before the checks. Signing in is one of them.
  mount("/", ({ open }) => open);
  app.use("/v1/conversations/:id/*", conversationAuth(context));
  mount("/v1/conversations", ({ conversation }) => conversation);
  app.use("/v1/admin/*", adminAuth(context, modules));
  mount("/v1/admin", ({ admin }) => admin);

  healthRoute(app, context);
  app.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  app.openAPIRegistry.registerComponent("securitySchemes", "session", {
    type: "apiKey",
    in: "cookie",
    name: SESSION_COOKIE,
  });
  // Anyone may ask for it, and it is slow to make, so it is made once.
  let description: string | undefined;
  app.get("/openapi.json", (c) => {
    description ??= JSON.stringify(
      app.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Guichet", version: "1" } }),
    );
    return c.body(description, 200, { "content-type": "application/json" });
  });

  app.notFound((c) => problem(404, "not_found", `there is no route for ${c.req.method} on this path`));
  app.onError((error, c) => {
    const known = problemFor(error);
    if (!known) context.log.error({ err: error, method: c.req.method, route: routeOf(c) }, "a request failed");
    return known ?? internalProblem();
  });
  return app;
}

/** Its invalid requests are answered with the field and the cause. */
function router<E extends Env = Env>(): OpenAPIHono<E> {
  return new OpenAPIHono<E>({
    defaultHook(result) {
      if (result.success) return undefined;
      const causes = result.error.issues
        .slice(0, 3)
        .map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
      return problem(400, "bad_input", causes.join("; "));
    },
  });
}
