import { z } from "@hono/zod-openapi";
import { receiveWebhook } from "../../desk/tasks/updates.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { pathId } from "../../server/fields.ts";
import { bodyText } from "../../server/limits.ts";
import { openRoute, problems } from "../../server/route.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;

const webhook = openRoute("POST /v1/webhooks/{service}", {
  summary: "Where a connected service, such as stripe or shopify, sends its signed events",
  maxBytes: MAX_BODY_BYTES,
  request: { params: z.object({ service: pathId }) },
  responses: { 204: { description: "Booked, or of no concern here" }, ...problems },
});

export function incomingWebhookRoutes(routes: Router, { desk }: ServerContext): void {
  routes.openapi(webhook, async (c) => {
    // The signature is over the body as it was sent.
    const signed = { headers: c.req.raw.headers, body: await bodyText(c.req) };
    await receiveWebhook(c.req.valid("param").service, signed, desk);
    return c.body(null, 204);
  });
}
