import { z } from "@hono/zod-openapi";
import { GuichetError } from "../../runtime/index.ts";
import type { Router, Routes, ServerContext } from "../../server/context.ts";
import { pathId } from "../../server/fields.ts";
import { answers, openRoute } from "../../server/route.ts";
import { customerIn } from "./signatures.ts";
import type { Credentials } from "./token.ts";

const token = openRoute("GET /v1/proxy/{service}/token", {
  summary: "The JWT of whoever is signed in to a connected shop, such as shopify, whose proxy signs the request",
  request: { params: z.object({ service: pathId }) },
  responses: answers(z.object({ token: z.string().nullable() }), "Null for a guest"),
});

/** The route is there for a shop that is not connected too, so that the API's description is the same everywhere. */
export function proxyRoutes(app: Credentials | undefined): Routes {
  const tokenRoute = (routes: Router, { desk: { access, now } }: ServerContext) =>
    routes.openapi(token, async (c) => {
      if (!app || c.req.valid("param").service !== "shopify")
        throw new GuichetError("not_found", "no such shop is connected");
      const customer = customerIn(app, new URL(c.req.url).searchParams, now());
      return c.json({ token: customer && (await access.issueJwt(customer)) }, 200, { "cache-control": "no-store" });
    });
  return { open: [tokenRoute] };
}
