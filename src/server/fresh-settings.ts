import type { MiddlewareHandler } from "hono";
import type { ServerContext } from "./context.ts";
import { clientAddress } from "./limits.ts";
import { isWrite } from "./staff-auth.ts";

/**
 * A request that arrives after settings were saved, on any server, goes by them. Customers' requests wait their turn
 * for that, whereas staff and health checks get through on a server that is overloaded.
 */
export function freshSettings({ desk, admission, proxies }: ServerContext): MiddlewareHandler {
  return async (c, next) => {
    const isFromCustomer = c.req.path.startsWith("/v1/conversations");
    await (isFromCustomer ? admission.enter(clientAddress(c, proxies)) : desk.settings.refresh()).catch((error) => {
      // A page or a script can still be served while the database is away.
      if (isFromCustomer || isWrite(c)) throw error;
    });
    await next();
  };
}
