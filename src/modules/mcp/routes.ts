import { Hono } from "hono";
import { unauthorized } from "../../desk/access.ts";
import { mcpHandler } from "../../mcp/index.ts";
import type { Routes, ServerContext } from "../../server/context.ts";
import { CUSTOMER_BODY_BYTES, maxBody, rateLimit } from "../../server/limits.ts";
import { bearerOf } from "../../server/openapi.ts";

function mcpRoutes({ desk, log, adminToken }: ServerContext): Hono {
  const limitCustomer = rateLimit(desk, "mcp", 120, 60);
  const handler = mcpHandler(desk.shop, {
    // Replicas share it, so any of them can take a customer's answer.
    secret: adminToken,
    origins: desk.config.origins,
    now: desk.now,
    onError: (err) => log.error({ err }, "an MCP call failed"),
  });

  return new Hono().all("/mcp", maxBody(CUSTOMER_BODY_BYTES), async (c) => {
    const token = bearerOf(c);
    if (!token) throw unauthorized("send the customer's token as a bearer");
    const user = await desk.access.customerOf(token);
    await limitCustomer(user);
    return handler.fetch(c.req.raw, { user, locale: c.req.query("locale") === "fr" ? "fr" : "en" });
  });
}

export const routes: Routes = { open: [mcpRoutes] };
