import { z } from "@hono/zod-openapi";
import { emailSchema } from "../../desk/mail.ts";
import type { Router, Routes, ServerContext } from "../../server/context.ts";
import { messageId, idParams as params } from "../../server/fields.ts";
import { body, customerRoute, problems } from "../../server/route.ts";
import { leaveAddress } from "./notices.ts";
import { markTold } from "./readers.ts";

const markSeen = customerRoute("POST /{id}/seen", {
  summary: "Say that the customer has read up to this message, so that it is not mailed to them",
  request: { params, body: body(z.object({ message: messageId })) },
  responses: { 204: { description: "Noted" }, ...problems },
});

const replyAddress = customerRoute("POST /{id}/reply-address", {
  summary: "As a guest who waits for staff, say where to mail their answer",
  request: { params, body: body(z.object({ email: emailSchema })) },
  responses: { 204: { description: "Stored" }, ...problems },
});

function readerRoutes(routes: Router, { desk }: ServerContext): void {
  routes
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
