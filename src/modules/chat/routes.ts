import type { Routes } from "../../server/context.ts";
import { historyRoutes, summaryRoute } from "./history-routes.ts";
import { messageRoutes, openingRoute } from "./message-routes.ts";
import { previewRoutes } from "./preview-routes.ts";
import { readingRoutes } from "./reading-routes.ts";
import type { WidgetSettings } from "./settings.ts";
import { widgetRoutes } from "./widget-routes.ts";

export function routesWith(widget: WidgetSettings): Routes {
  return {
    open: [openingRoute, historyRoutes, (routes, context) => widgetRoutes(routes, context, widget)],
    conversation: [messageRoutes, readingRoutes, summaryRoute],
    admin: [previewRoutes],
  };
}
