import { unauthorized } from "../../desk/access.ts";
import { cached } from "../../lang/words.ts";
import { mcpHandler } from "../../mcp/index.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, Routes, ServerContext } from "../../server/context.ts";
import { maxBody, rateLimit, SMALL_BODY_BYTES } from "../../server/limits.ts";
import type { Shop } from "../../shop/shop.ts";

function mcpRoutes(routes: Router, { desk, log, adminToken }: ServerContext): void {
  const limitCustomer = rateLimit(desk, "mcp", 120, 60);
  const handlerFor = cached((shop: Shop) =>
    mcpHandler(shop, {
      // Replicas share it, so any of them can take a customer's answer.
      secret: adminToken,
      origins: desk.config.origins,
      now: desk.now,
      onError: (err) => log.error({ err }, "an MCP call failed"),
    }),
  );

  routes.all("/mcp", maxBody(SMALL_BODY_BYTES), async (c) => {
    const token = bearerOf(c);
    if (!token) throw unauthorized("send the customer's token as a bearer");
    const user = await desk.access.customerOf(token);
    await limitCustomer(user);
    return handlerFor(desk.shop).fetch(c.req.raw, { user, language: c.req.query("locale") });
  });
}

export const routes: Routes = { open: [mcpRoutes] };
