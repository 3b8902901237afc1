import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import type { Desk } from "../desk/desk.ts";
import { GuichetError } from "../runtime/index.ts";

/** Browsers may call from the shop's sites and from this server's own pages. */
export function shopOriginsOnly(desk: Desk): MiddlewareHandler {
  const isListed = (origin = "") => desk.config.origins.includes(origin);
  const allow = cors({
    origin: (origin) => (isListed(origin) ? origin : null),
    allowMethods: ["GET", "POST"],
    allowHeaders: ["authorization", "content-type", "idempotency-key"],
    exposeHeaders: ["retry-after"],
    maxAge: 7200,
  });
  return async (c, next) => {
    const isAllowed = () => isListed(c.req.header("origin")) || !isFromOtherSite(c);
    // The site may just have been added on another server.
    if (!isAllowed()) await desk.settings.refresh();
    if (isAllowed()) return allow(c, next);
    throw new GuichetError("forbidden", "this site is not among the origins in the console's settings or guichet.yaml");
  };
}

/** A request with no Origin is not a browser's, and its token alone decides. */
function isFromOtherSite(c: Context): boolean {
  const origin = c.req.header("origin");
  return origin !== undefined && URL.parse(origin)?.host !== c.req.header("host");
}

export const ownPagesOnly: MiddlewareHandler = (c, next) => {
  if (isFromOtherSite(c)) throw new GuichetError("forbidden", "only this server's own pages may call this route");
  return next();
};
