import type { Routes } from "../../server/context.ts";
import { customerRoutes } from "./customer-routes.ts";
import { staffRoutes } from "./staff-routes.ts";

export const routes: Routes = { conversation: [customerRoutes], admin: [staffRoutes] };
