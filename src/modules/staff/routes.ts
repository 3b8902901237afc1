import type { Routes } from "../../server/context.ts";
import { accountRoutes } from "./account-routes.ts";
import { secondFactorRoutes } from "./second-factor-routes.ts";
import { sessionRoutes, signInRoute, staffSession } from "./session-routes.ts";

export const routes: Routes = {
  open: [signInRoute],
  admin: [sessionRoutes, secondFactorRoutes, accountRoutes],
  staffSession,
};
