import type { MiddlewareHandler } from "hono";
import type { ServerContext } from "./context.ts";
import { isWrite } from "./staff-auth.ts";

/** A request that arrives after settings were saved, on any server, goes by them. */
export function freshSettings({ desk }: ServerContext): MiddlewareHandler {
  return async (c, next) => {
    await desk.settings.refresh().catch((error) => {
      // A page or a script can still be served while the database is away.
      if (isWrite(c)) throw error;
    });
    await next();
  };
}
