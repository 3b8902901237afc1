import type { Routes } from "../../server/context.ts";
import { historyRoutes, summaryRoute } from "./history-routes.ts";
import { messageRoutes, openingRoute } from "./message-routes.ts";
import { previewRoutes } from "./preview-routes.ts";
import { readingRoutes } from "./reading-routes.ts";
import { widgetRoutes } from "./widget-routes.ts";

export const routes: Routes = {
  open: [openingRoute, historyRoutes, widgetRoutes],
  conversation: [messageRoutes, readingRoutes, summaryRoute],
  admin: [previewRoutes],
};
