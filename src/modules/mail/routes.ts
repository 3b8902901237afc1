import { createRoute, z } from "@hono/zod-openapi";
import { emailSchema } from "../../desk/mail.ts";
import type { Routes, ServerContext } from "../../server/context.ts";
import { messageId, conversationParams as params, tags } from "../../server/customer.ts";
import { body, problems, router, secured } from "../../server/openapi.ts";
import { leaveAddress } from "./notices.ts";
import { markTold } from "./readers.ts";

const markSeen = createRoute({
  method: "post",
  path: "/{id}/seen",
  tags,
  summary: "Say that the customer has read up to this message, so that it is not mailed to them",
  security: secured,
  request: { params, body: body(z.object({ message: messageId })) },
  responses: { 204: { description: "Noted" }, ...problems },
});

const replyAddress = createRoute({
  method: "post",
  path: "/{id}/reply-address",
  tags,
  summary: "As a guest who waits for staff, say where to mail their answer",
  security: secured,
  request: { params, body: body(z.object({ email: emailSchema })) },
  responses: { 204: { description: "Stored" }, ...problems },
});

function readerRoutes({ desk }: ServerContext) {
  return router()
    .openapi(markSeen, async (c) => {
      await markTold(desk.store.database, c.req.valid("param").id, c.req.valid("json").message);
      return c.body(null, 204);
    })
    .openapi(replyAddress, async (c) => {
      await leaveAddress(desk, c.req.valid("param").id, c.req.valid("json").email);
      return c.body(null, 204);
    });
}

export const routes: Routes = { conversation: [readerRoutes] };
