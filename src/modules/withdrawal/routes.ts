import type { Routes } from "../../server/context.ts";
import { guestRoutes, signedInRoutes } from "./customer-routes.ts";
import { pageRoutes } from "./page-routes.ts";
import { staffRoutes } from "./staff-routes.ts";

export const routes: Routes = { open: [pageRoutes, guestRoutes], conversation: [signedInRoutes], admin: [staffRoutes] };
