// Signing in has routes of its own, so that neither an address nor a code passes through the conversation.
import { createRoute, z } from "@hono/zod-openapi";
import { emailSchema } from "../../desk/mail.ts";
import type { ServerContext } from "../../server/context.ts";
import { conversationParams as params, tags } from "../../server/customer.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { body, json, problems, router, secured } from "../../server/openapi.ts";
import { CODE_DIGITS } from "./codes.ts";

const common = { method: "post" as const, tags, security: secured };
const anAddress = { params, body: body(z.object({ email: emailSchema })) };
const signedIn = { 200: json(z.object({ token: z.string() }), "It replaces the conversation's token"), ...problems };

const askCode = createRoute({
  ...common,
  path: "/{id}/sign-in/email",
  summary: "Ask for a one-time code",
  request: anAddress,
  responses: { 202: { description: "The same whether or not the address is a customer's" }, ...problems },
});

const withCode = createRoute({
  ...common,
  path: "/{id}/sign-in/code",
  summary: "Sign in with the one-time code",
  request: {
    params,
    body: body(z.object({ code: z.string().regex(new RegExp(`^\\d{${CODE_DIGITS}}$`), `not ${CODE_DIGITS} digits`) })),
  },
  responses: signedIn,
});

const withJwt = createRoute({
  ...common,
  path: "/{id}/sign-in/jwt",
  summary: "Sign in with the shop's JWT",
  request: { params, body: body(z.object({ jwt: z.string() })) },
  responses: signedIn,
});

const leaveAddress = createRoute({
  ...common,
  path: "/{id}/reply-address",
  summary: "As a guest who waits for staff, say where to mail their answer",
  request: anAddress,
  responses: { 204: { description: "Stored" }, ...problems },
});

export function identityRoutes({ desk, proxies }: ServerContext) {
  const { signIn, notices } = desk;
  const limitCodes = rateLimit(desk, "codes", 20, 3600);
  const routes = router();

  routes.openapi(askCode, async (c) => {
    await limitCodes(clientAddress(c, proxies));
    await signIn.askCode(c.req.valid("param").id, c.req.valid("json").email);
    return c.body(null, 202);
  });

  routes.openapi(withCode, async (c) =>
    c.json({ token: await signIn.withCode(c.req.valid("param").id, c.req.valid("json").code) }, 200),
  );

  routes.openapi(withJwt, async (c) =>
    c.json({ token: await signIn.withJwt(c.req.valid("param").id, c.req.valid("json").jwt) }, 200),
  );

  routes.openapi(leaveAddress, async (c) => {
    await notices.leaveAddress(c.req.valid("param").id, c.req.valid("json").email);
    return c.body(null, 204);
  });
  return routes;
}
