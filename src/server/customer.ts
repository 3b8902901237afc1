import { z } from "@hono/zod-openapi";
import { pathId } from "./openapi.ts";

export const tags = ["Customers"];

export const conversationParams = z.object({ id: pathId });
