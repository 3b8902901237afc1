import type { Routes } from "../../server/context.ts";
import { actionRoutes } from "./action-routes.ts";
import { cardRoutes } from "./card-routes.ts";

export const routes: Routes = { admin: [cardRoutes, actionRoutes] };
