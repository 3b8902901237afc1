// Signing in and out of the console.
import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { ROLES, sameSecret, sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, Router, ServerContext } from "../../server/context.ts";
import { queryText } from "../../server/fields.ts";
import { clientAddress } from "../../server/limits.ts";
import { answers, answersNothing, body, openRoute, staffRoute } from "../../server/route.ts";
import { type Caller, isWrite, SESSION_COOKIE } from "../../server/staff-auth.ts";
import { type Account, setPassword } from "./accounts.ts";
import { accountOfSession, checkPassword, closeSession, openSession, SESSION_SECONDS } from "./sessions.ts";

const CSRF_HEADER = "x-csrf-token";
const COOKIE = { path: "/v1/admin", httpOnly: true, sameSite: "Strict" } as const;

const sessionSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    csrf_token: z.string().describe("Send it as X-CSRF-Token with every request but a GET"),
  })
  .openapi("Session");

const signIn = openRoute("POST /v1/admin/session", {
  tags: ["Staff"],
  summary: "Sign in, and get a session cookie",
  request: { body: body(z.object({ email: queryText, password: z.string().max(1000) })) },
  responses: answers(sessionSchema, "Who is signed in"),
});

const read = staffRoute("GET /session", {
  summary: "Who is signed in",
  responses: answers(sessionSchema, "The session"),
});

const signOut = staffRoute("DELETE /session", {
  summary: "Sign out",
  responses: answersNothing,
});

const changePassword = staffRoute("PUT /session/password", {
  summary: "Change one's own password, which ends one's other sessions",
  request: { body: body(z.object({ current: z.string().max(1000), password: z.string() })) },
  responses: answers(sessionSchema, "A new session"),
});

/** The one admin route that needs no session. */
export function signInRoute(routes: Router, context: ServerContext): void {
  routes.openapi(signIn, async (c) => {
    // Otherwise another site could sign a visitor in to an account of its own.
    if (["cross-site", "same-site"].includes(c.req.header("sec-fetch-site") ?? "")) {
      throw new GuichetError("forbidden", "sign in from the console's own address");
    }
    const { email, password } = c.req.valid("json");
    return c.json(await startSession(c, context, email, password), 200);
  });
}

export function sessionRoutes(routes: AdminRouter, context: ServerContext): void {
  const { desk, proxies } = context;

  routes.openapi(read, (c) => {
    const { token, accountId, email } = sessionOf(c.var.staff);
    return c.json(sessionJson({ ...c.var.staff, id: accountId, email }, token), 200);
  });

  routes.openapi(signOut, async (c) => {
    await closeSession(desk, sessionOf(c.var.staff).token);
    deleteCookie(c, SESSION_COOKIE, COOKIE);
    return c.body(null, 204);
  });

  routes.openapi(changePassword, async (c) => {
    const { accountId, email } = sessionOf(c.var.staff);
    const { current, password } = c.req.valid("json");
    if (!(await checkPassword(desk, { email, password: current, address: clientAddress(c, proxies) }))) {
      throw new GuichetError("forbidden", "the current password is wrong");
    }
    await setPassword(desk.store.database, accountId, password);
    return c.json(await startSession(c, context, email, password), 200);
  });
}

export async function staffSession(c: Context, desk: Desk): Promise<Caller | undefined> {
  const token = getCookie(c, SESSION_COOKIE);
  const account = token && (await accountOfSession(desk, token));
  if (!account) return undefined;
  if (isWrite(c) && !sameSecret(csrfTokenOf(token), c.req.header(CSRF_HEADER) ?? ""))
    throw new GuichetError("forbidden", `a change needs the session's ${CSRF_HEADER} header`);
  const { id: accountId, email, name, role } = account;
  const hasEnded = async () => !(await accountOfSession(desk, token));
  return { name, role, session: { token, accountId, email, hasEnded } };
}

/** Another site can make a browser send the cookie, but can read neither it nor this. */
function csrfTokenOf(sessionToken: string): string {
  return sha256(`csrf ${sessionToken}`);
}

async function startSession(c: Context, { desk, proxies }: ServerContext, email: string, password: string) {
  const { token, account } = await openSession(desk, { email, password, address: clientAddress(c, proxies) });
  // Behind a proxy that ends TLS, only the browser knows that the page is on HTTPS.
  const secure = c.req.header("origin")?.startsWith("https:") || c.req.header("x-forwarded-proto") === "https";
  setCookie(c, SESSION_COOKIE, token, { ...COOKIE, secure, maxAge: SESSION_SECONDS });
  return sessionJson(account, token);
}

function sessionJson({ id, email, name, role }: Omit<Account, "createdAt">, token: string) {
  return { id, email, name, role, csrf_token: csrfTokenOf(token) };
}

function sessionOf({ session }: Caller): NonNullable<Caller["session"]> {
  if (!session) throw new GuichetError("bad_input", "the admin token has no session");
  return session;
}
