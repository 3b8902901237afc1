import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import { GuichetError } from "../../runtime/index.ts";
import type { ServerContext } from "../../server/context.ts";
import { json, pathId, problems, router } from "../../server/openapi.ts";

const token = createRoute({
  method: "get",
  path: "/v1/proxy/{service}/token",
  summary: "The JWT of whoever is signed in to a connected shop, such as shopify, whose proxy signs the request",
  request: { params: z.object({ service: pathId }) },
  responses: { 200: json(z.object({ token: z.string().nullable() }), "Null for a guest"), ...problems },
});

export function proxiedRoutes({ desk: { live, access, now } }: ServerContext): OpenAPIHono {
  const routes = router();
  routes.openapi(token, async (c) => {
    if (live?.shop.name !== c.req.valid("param").service)
      throw new GuichetError("not_found", "no such shop is connected");
    const customer = live.shop.customerIn(new URL(c.req.url).searchParams, now());
    return c.json({ token: customer && (await access.vouchFor(customer)) }, 200, { "cache-control": "no-store" });
  });
  return routes;
}
