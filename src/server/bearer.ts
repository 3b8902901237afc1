// The bearer of a request, and the check that it holds its conversation's own token.
import type { Context, MiddlewareHandler } from "hono";
import { GuichetError } from "../runtime/index.ts";
import type { ServerContext } from "./context.ts";
import { pathId } from "./fields.ts";
import { rateLimit } from "./limits.ts";

export function bearerOf(c: Context): string | undefined {
  const header = c.req.header("authorization");
  // A header in another scheme is a bad token, and not the absence of one.
  return header === undefined ? undefined : (/^Bearer +(\S+)$/i.exec(header)?.[1] ?? "");
}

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
