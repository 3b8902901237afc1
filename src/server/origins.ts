import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { GuichetError } from "../runtime/index.ts";

/**
 * Browsers may call from the shop's sites and from this server's own pages. A request with no Origin is not a
 * browser's, and its token alone decides.
 */
export function shopOriginsOnly(origins: readonly string[]): MiddlewareHandler {
  const allow = cors({
    origin: [...origins],
    allowMethods: ["GET", "POST"],
    allowHeaders: ["authorization", "content-type", "idempotency-key"],
    exposeHeaders: ["retry-after"],
    maxAge: 7200,
  });
  return (c, next) => {
    const origin = c.req.header("origin");
    const isAllowed =
      origin === undefined || origins.includes(origin) || URL.parse(origin)?.host === c.req.header("host");
    if (!isAllowed) throw new GuichetError("forbidden", "this site is not among the origins in guichet.yaml");
    return allow(c, next);
  };
}
