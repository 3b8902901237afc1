// Signing in has routes of its own, so that neither an address nor a code passes through the conversation.
import { z } from "@hono/zod-openapi";
import { emailSchema } from "../../desk/mail.ts";
import type { Router, Routes, ServerContext } from "../../server/context.ts";
import { idParams as params } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { answers, body, customerRoute, problems } from "../../server/route.ts";
import { signInWithJwt } from "./admit.ts";
import { askCode, CODE_DIGITS, signInWithCode } from "./codes.ts";

const anAddress = { params, body: body(z.object({ email: emailSchema })) };
const signedIn = answers(z.object({ token: z.string() }), "It replaces the conversation's token");

const askCodeRoute = customerRoute("POST /{id}/sign-in/email", {
  summary: "Ask for a one-time code",
  request: anAddress,
  responses: { 202: { description: "The same whether or not the address is a customer's" }, ...problems },
});

const withCodeRoute = customerRoute("POST /{id}/sign-in/code", {
  summary: "Sign in with the one-time code",
  request: {
    params,
    body: body(z.object({ code: z.string().regex(new RegExp(`^\\d{${CODE_DIGITS}}$`), `not ${CODE_DIGITS} digits`) })),
  },
  responses: signedIn,
});

const withJwtRoute = customerRoute("POST /{id}/sign-in/jwt", {
  summary: "Sign in with the shop's JWT",
  request: { params, body: body(z.object({ jwt: z.string() })) },
  responses: signedIn,
});

function signInRoutes(routes: Router, { desk, proxies }: ServerContext): void {
  const limitCodes = rateLimit(desk, "codes", 20, 3600);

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
}

export const routes: Routes = { conversation: [signInRoutes] };
