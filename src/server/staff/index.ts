import type { OpenAPIHono } from "@hono/zod-openapi";
import { previewRoutes } from "../../modules/chat/preview-routes.ts";
import { liveRoutes } from "../../modules/console/event-routes.ts";
import { consoleRoutes } from "../../modules/console/file-routes.ts";
import { approvalRoutes } from "../../modules/inbox/approval-routes.ts";
import { inboxRoutes } from "../../modules/inbox/conversation-routes.ts";
import { customerRoutes } from "../../modules/inbox/customer-routes.ts";
import { overviewRoutes } from "../../modules/inbox/overview-routes.ts";
import { jobRoutes } from "../../modules/jobs/routes.ts";
import { recordRoutes } from "../../modules/records/routes.ts";
import { importRoutes } from "../../modules/records/upload-routes.ts";
import { reportRoutes } from "../../modules/reports/routes.ts";
import { accountRoutes } from "../../modules/staff/account-routes.ts";
import { sessionRoutes, signInRoute } from "../../modules/staff/session-routes.ts";
import { refundRoutes } from "../../modules/tasks/refund-routes.ts";
import { taskRoutes } from "../../modules/tasks/routes.ts";
import type { ServerContext } from "../context.ts";
import { router } from "../openapi.ts";
import { type AdminEnv, adminAuth, SESSION_COOKIE } from "../staff-auth.ts";

/** `liveRoutes` comes first, since it watches the writes of those after it. */
const GROUPS = [
  liveRoutes,
  sessionRoutes,
  overviewRoutes,
  inboxRoutes,
  approvalRoutes,
  taskRoutes,
  refundRoutes,
  customerRoutes,
  reportRoutes,
  recordRoutes,
  importRoutes,
  jobRoutes,
  accountRoutes,
  previewRoutes,
];

/** The console, and the routes under /v1/admin. */
export function staffRoutes(context: ServerContext): OpenAPIHono {
  const admin = router<AdminEnv>();
  admin.use(async (c, next) => {
    await next();
    c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
  });
  admin.route("/", signInRoute(context));
  admin.use(adminAuth(context));
  for (const group of GROUPS) admin.route("/", group(context));

  const routes = router();
  routes.route("/v1/admin", admin);
  routes.route("/", consoleRoutes());
  const cookie = { type: "apiKey", in: "cookie", name: SESSION_COOKIE } as const;
  routes.openAPIRegistry.registerComponent("securitySchemes", "session", cookie);
  return routes;
}
