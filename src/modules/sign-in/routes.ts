// Signing in has routes of its own, so that neither an address nor a code passes through the conversation.
import { createRoute, z } from "@hono/zod-openapi";
import { emailSchema } from "../../desk/mail.ts";
import type { Routes, ServerContext } from "../../server/context.ts";
import { conversationParams as params, tags } from "../../server/customer.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { body, json, problems, router, secured } from "../../server/openapi.ts";
import { signInWithJwt } from "./admit.ts";
import { askCode, CODE_DIGITS, signInWithCode } from "./codes.ts";

const common = { method: "post" as const, tags, security: secured };
const anAddress = { params, body: body(z.object({ email: emailSchema })) };
const signedIn = { 200: json(z.object({ token: z.string() }), "It replaces the conversation's token"), ...problems };

const askCodeRoute = createRoute({
  ...common,
  path: "/{id}/sign-in/email",
  summary: "Ask for a one-time code",
  request: anAddress,
  responses: { 202: { description: "The same whether or not the address is a customer's" }, ...problems },
});

const withCodeRoute = createRoute({
  ...common,
  path: "/{id}/sign-in/code",
  summary: "Sign in with the one-time code",
  request: {
    params,
    body: body(z.object({ code: z.string().regex(new RegExp(`^\\d{${CODE_DIGITS}}$`), `not ${CODE_DIGITS} digits`) })),
  },
  responses: signedIn,
});

const withJwtRoute = createRoute({
  ...common,
  path: "/{id}/sign-in/jwt",
  summary: "Sign in with the shop's JWT",
  request: { params, body: body(z.object({ jwt: z.string() })) },
  responses: signedIn,
});

function signInRoutes({ desk, proxies }: ServerContext) {
  const limitCodes = rateLimit(desk, "codes", 20, 3600);
  const routes = router();

  routes.openapi(askCodeRoute, async (c) => {
    await limitCodes(clientAddress(c, proxies));
    await askCode(desk, c.req.valid("param").id, c.req.valid("json").email);
    return c.body(null, 202);
  });

  routes.openapi(withCodeRoute, async (c) =>
    c.json({ token: await signInWithCode(desk, c.req.valid("param").id, c.req.valid("json").code) }, 200),
  );

  routes.openapi(withJwtRoute, async (c) =>
    c.json({ token: await signInWithJwt(desk, c.req.valid("param").id, c.req.valid("json").jwt) }, 200),
  );
  return routes;
}

export const routes: Routes = { conversation: [signInRoutes] };
