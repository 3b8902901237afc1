import { createRoute, type OpenAPIHono, z } from "@hono/zod-openapi";
import { receiveWebhook } from "../../desk/tasks/updates.ts";
import type { ServerContext } from "../../server/context.ts";
import { maxBody } from "../../server/limits.ts";
import { pathId, problems, router } from "../../server/openapi.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

const webhook = createRoute({
  method: "post",
  path: "/v1/webhooks/{service}",
  summary: "Where a connected service, such as stripe or shopify, sends its signed events",
  middleware: [maxBody(MAX_BODY_BYTES)],
  request: { params: z.object({ service: pathId }) },
  responses: { 204: { description: "Booked, or of no concern here" }, ...problems },
});

export function incomingWebhookRoutes({ desk }: ServerContext): OpenAPIHono {
  const routes = router();
  routes.openapi(webhook, async (c) => {
    // The signature is over the body as it was sent.
    const signed = { headers: c.req.raw.headers, body: await c.req.text() };
    await receiveWebhook(c.req.valid("param").service, signed, desk);
    return c.body(null, 204);
  });
  return routes;
}
