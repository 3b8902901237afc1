import type { Routes } from "../../server/context.ts";
import { settingRoutes } from "./setting-routes.ts";

export const routes: Routes = { admin: [settingRoutes] };
