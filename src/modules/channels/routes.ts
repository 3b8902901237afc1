import type { Routes } from "../../server/context.ts";
import { chatLinkRoutes } from "./chat-link.ts";
import { confirmRoutes } from "./confirm-link.ts";
import { messageRoutes } from "./message-routes.ts";
import { styleRoute } from "./page.ts";
import { rateLinkRoutes } from "./rate-link.ts";
import { webhookRoutes } from "./webhook-routes.ts";
import { writeFirstRoute } from "./write-first.ts";

export const routes: Routes = {
  open: [styleRoute, confirmRoutes, chatLinkRoutes, rateLinkRoutes, webhookRoutes],
  admin: [messageRoutes, writeFirstRoute],
};
