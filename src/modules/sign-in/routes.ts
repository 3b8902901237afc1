// Signing in has routes of its own, so that neither an address nor a code passes through the conversation.
import { z } from "@hono/zod-openapi";
import { unauthorized } from "../../desk/access.ts";
import { emailSchema } from "../../desk/mail.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, Routes, ServerContext } from "../../server/context.ts";
import { idParams as params } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { answers, answersNothing, body, customerRoute, problems } from "../../server/route.ts";
import { signInWithJwt } from "./admit.ts";
import { askCode, CODE_DIGITS, signInWithCode } from "./codes.ts";

const anAddress = { params, body: body(z.object({ email: emailSchema })) };
const signedIn = z.object({ token: z.string().describe("It replaces the token that this request came with") });
const session = z.string().describe("Stands in for the shop's JWT, to list and open the customer's conversations");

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
  responses: answers(signedIn.extend({ session }), "Signed in"),
});

const withJwtRoute = customerRoute("POST /{id}/sign-in/jwt", {
  summary: "Sign in with the shop's JWT",
  request: { params, body: body(z.object({ jwt: z.string() })) },
  responses: answers(signedIn, "Signed in"),
});

const endTokenRoute = customerRoute("POST /{id}/sign-out", {
  summary: "End the token that this request comes with. Other browsers keep theirs",
  request: { params },
  responses: answersNothing,
});

const endSessionRoute = customerRoute("POST /v1/sign-out", {
  summary: "End the session that is the bearer, and every token that was had with it",
  responses: answersNothing,
});

function signInRoutes(routes: Router, { desk, proxies }: ServerContext): void {
  const limitCodes = rateLimit(desk, "codes", 20, 3600);

  routes.openapi(askCodeRoute, async (c) => {
    const address = clientAddress(c, proxies);
    await limitCodes(address);
    await askCode(desk, c.req.valid("param").id, c.req.valid("json").email, address);
    return c.body(null, 202);
  });

  routes.openapi(withCodeRoute, async (c) => {
    return c.json(await signInWithCode(desk, c.req.valid("param").id, c.req.valid("json").code), 200);
  });

  routes.openapi(withJwtRoute, async (c) => {
    const visit = { conversation: c.req.valid("param").id, token: bearerOf(c) ?? "" };
    return c.json({ token: await signInWithJwt(desk, visit, c.req.valid("json").jwt) }, 200);
  });

  routes.openapi(endTokenRoute, async (c) => {
    await desk.access.endTokens(c.req.valid("param").id, bearerOf(c) ?? "");
    return c.body(null, 204);
  });
}

function sessionRoutes(routes: Router, { desk, proxies }: ServerContext): void {
  const limitSignOuts = rateLimit(desk, "sign-outs", 120, 60);

  routes.openapi(endSessionRoute, async (c) => {
    const credential = bearerOf(c);
    if (!credential) throw unauthorized("send the session as the bearer");
    await limitSignOuts(clientAddress(c, proxies));
    await desk.access.endSession(credential);
    return c.body(null, 204);
  });
}

export const routes: Routes = { open: [sessionRoutes], conversation: [signInRoutes] };
