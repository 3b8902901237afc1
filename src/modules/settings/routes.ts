import type { Routes } from "../../server/context.ts";
import { checkRoutes } from "./check/routes.ts";
import { impactRoutes } from "./impact/routes.ts";
import { settingRoutes } from "./setting-routes.ts";

export const routes: Routes = { admin: [settingRoutes, impactRoutes, checkRoutes] };
