import type { Routes } from "../../server/context.ts";
import type { FreshLibrary } from "./library.ts";
import { libraryRoutes } from "./library-routes.ts";
import { questionRoutes } from "./questions/routes.ts";
import { pageRoutes } from "./written/routes.ts";

export function routesOn(library: FreshLibrary): Routes {
  return { admin: [libraryRoutes(library), pageRoutes, questionRoutes(library)] };
}
