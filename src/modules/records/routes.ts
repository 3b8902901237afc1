import type { Routes } from "../../server/context.ts";
import { recordRoutes } from "./json-routes.ts";
import { productRoutes } from "./product-routes.ts";
import { importRoutes } from "./upload-routes.ts";

export const routes: Routes = { admin: [recordRoutes, importRoutes, productRoutes] };
