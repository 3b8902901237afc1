import type { Routes } from "../../server/context.ts";
import { noteRoutes } from "./note-routes.ts";
import { savedReplyRoutes } from "./saved-reply-routes.ts";
import { sortingRoutes } from "./sorting-routes.ts";

export const routes: Routes = { admin: [sortingRoutes, noteRoutes, savedReplyRoutes] };
