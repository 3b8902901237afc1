import type { Routes } from "../../server/context.ts";
import { messageRoutes, openingRoute } from "./message-routes.ts";
import { previewRoutes } from "./preview-routes.ts";
import { readingRoutes } from "./reading-routes.ts";
import { widgetRoutes } from "./widget-routes.ts";

export const routes: Routes = {
  open: [openingRoute, widgetRoutes],
  conversation: [messageRoutes, readingRoutes],
  admin: [previewRoutes],
};
