import type { Routes } from "../../server/context.ts";
import { approvalRoutes } from "./approval-routes.ts";
import { inboxRoutes } from "./conversation-routes.ts";
import { csvRoutes } from "./csv-routes.ts";
import { customerRoutes } from "./customer-routes.ts";
import { overviewRoutes } from "./overview-routes.ts";
import { searchRoutes } from "./search/routes.ts";

export const routes: Routes = {
  admin: [overviewRoutes, inboxRoutes, searchRoutes, approvalRoutes, customerRoutes, csvRoutes],
};
