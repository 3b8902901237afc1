// What the routes of a customer's conversation have in common.
import { z } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { GuichetError } from "../runtime/index.ts";
import type { ServerContext } from "./context.ts";
import { rateLimit } from "./limits.ts";
import { bearerOf, pathId } from "./openapi.ts";

export const tags = ["Customers"];

export const conversationParams = z.object({ id: pathId });

export function conversationAuth({ desk }: ServerContext): MiddlewareHandler {
  const limitConversation = rateLimit(desk, "conversation", 60, 30);
  return async (c, next) => {
    const id = pathId.safeParse(c.req.param("id")).data;
    if (id === undefined) throw new GuichetError("not_found", "there is no such conversation");
    await desk.access.checkToken(id, bearerOf(c) ?? "");
    await limitConversation(id);
    c.header("cache-control", "no-store");
    await next();
  };
}

export const messageId = z.int().min(0).max(1e9);
