import type { Routes } from "../../server/context.ts";
import { intentRoutes } from "./intent-routes.ts";
import { refundRoutes } from "./refund-routes.ts";
import { taskRoutes } from "./task-routes.ts";
import { incomingWebhookRoutes } from "./webhook-routes.ts";

export const routes: Routes = { open: [incomingWebhookRoutes], admin: [taskRoutes, intentRoutes, refundRoutes] };
