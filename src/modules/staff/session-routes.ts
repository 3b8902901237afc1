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
import { type Account, editAccount, normalEmail, setPassword } from "./accounts.ts";
import { DEVICE_SECONDS } from "./devices.ts";
import { accountOfSession, closeSession, openSession, SESSION_SECONDS, type Tokens } from "./sessions.ts";
import { confirmPassword, signIn } from "./sign-in.ts";
import type { Guesser } from "./tries.ts";

const CSRF_HEADER = "x-csrf-token";
/** It changes with the session and with the account's details, which tells a tab that what it knows is stale. */
const STAMP_HEADER = "x-session-stamp";

export const typedPassword = z.string().max(1000);
export const typedCode = z.string().max(100);

const sessionSchema = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    csrf_token: z.string().describe("Send it as X-CSRF-Token with every request but a GET"),
  })
  .openapi("Session");

const open = openRoute("POST /v1/admin/session", {
  tags: ["Staff"],
  summary: "Sign in, and get a session cookie",
  request: {
    body: body(
      z.object({
        email: queryText,
        password: typedPassword,
        code: typedCode
          .optional()
          .describe("From the authenticator app, or a recovery code, if the answer was `code_needed`"),
      }),
    ),
  },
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

const rename = staffRoute("PUT /session/name", {
  summary: "Change one's own name",
  request: { body: body(z.object({ name: z.string() })) },
  responses: answers(sessionSchema, "The session"),
});

const changePassword = staffRoute("PUT /session/password", {
  summary: "Change one's own password, which ends one's other sessions",
  request: { body: body(z.object({ current: typedPassword, password: z.string() })) },
  responses: answers(sessionSchema, "A new session"),
});

/** The one admin route that needs no session. */
export function signInRoute(routes: Router, { desk, proxies }: ServerContext): void {
  routes.openapi(open, async (c) => {
    // Otherwise another site could sign a visitor in to an account of its own.
    if (["cross-site", "same-site"].includes(c.req.header("sec-fetch-site") ?? "")) {
      throw new GuichetError("forbidden", "sign in from the console's own address");
    }
    const { email, password, code } = c.req.valid("json");
    const { account, tokens } = await signIn(desk, { ...guesserOf(c, email, proxies), password, code });
    return c.json(startSession(c, desk, account, tokens), 200);
  });
}

export function sessionRoutes(routes: AdminRouter, { desk, proxies }: ServerContext): void {
  const { database } = desk.store;

  routes.openapi(read, (c) => {
    const { token, accountId, email } = sessionOf(c.var.staff);
    return c.json(sessionJson({ ...c.var.staff, id: accountId, email }, token), 200);
  });

  routes.openapi(signOut, async (c) => {
    await closeSession(desk, sessionOf(c.var.staff).token);
    deleteCookie(c, SESSION_COOKIE, cookieFor(c, desk));
    return c.body(null, 204);
  });

  routes.openapi(rename, async (c) => {
    const { accountId, token } = sessionOf(c.var.staff);
    return c.json(sessionJson(await editAccount(database, accountId, c.req.valid("json")), token), 200);
  });

  routes.openapi(changePassword, async (c) => {
    const { accountId, email } = sessionOf(c.var.staff);
    const { current, password } = c.req.valid("json");
    const account = await confirmPassword(desk, { ...guesserOf(c, email, proxies), password: current });
    const tokens = await setPassword(database, accountId, password, (tx) => openSession(tx, accountId, desk.now()));
    return c.json(startSession(c, desk, account, tokens), 200);
  });
}

export async function staffSession(c: Context, desk: Desk): Promise<Caller | undefined> {
  const token = getCookie(c, SESSION_COOKIE);
  const account = token && (await accountOfSession(desk, token));
  if (!account) return undefined;
  if (isWrite(c) && !sameSecret(csrfTokenOf(token), c.req.header(CSRF_HEADER) ?? ""))
    throw new GuichetError("forbidden", `a change needs the session's ${CSRF_HEADER} header`);
  const { id: accountId, email, name, role } = account;
  c.header(STAMP_HEADER, sha256(JSON.stringify([token, email, name, role])).slice(0, 16));
  const hasEnded = async () => !(await accountOfSession(desk, token));
  return { name, role, session: { token, accountId, email, hasEnded } };
}

/** Another site can make a browser send the cookie, but can read neither it nor this. */
function csrfTokenOf(sessionToken: string): string {
  return sha256(`csrf ${sessionToken}`);
}

export function guesserOf(c: Context, email: string, proxies: number): Guesser {
  return { email, address: clientAddress(c, proxies), device: getCookie(c, deviceCookie(email)) };
}

/** Each account has its own, since colleagues may share a browser. */
function deviceCookie(email: string): string {
  return `guichet_device_${sha256(normalEmail(email)).slice(0, 8)}`;
}

function startSession(c: Context, desk: Desk, account: Account, { session, device }: Tokens) {
  // Behind a proxy that ends TLS, only the browser knows that the page is on HTTPS.
  const secure = c.req.header("origin")?.startsWith("https:") || c.req.header("x-forwarded-proto") === "https";
  const cookie = { ...cookieFor(c, desk), secure };
  setCookie(c, SESSION_COOKIE, session, { ...cookie, maxAge: SESSION_SECONDS });
  setCookie(c, deviceCookie(account.email), device, { ...cookie, maxAge: DEVICE_SECONDS });
  return sessionJson(account, session);
}

/** If the browser came by a GUICHET_URL that has a path, the proxy has taken that path off the request. */
function cookieFor(c: Context, desk: Desk) {
  const publicUrl = URL.parse(desk.url() ?? "");
  const prefix = publicUrl && publicUrl.origin === c.req.header("origin") ? publicUrl.pathname.replace(/\/$/, "") : "";
  return { path: `${prefix}/v1/admin`, httpOnly: true, sameSite: "Strict" } as const;
}

function sessionJson({ id, email, name, role }: Omit<Account, "createdAt">, token: string) {
  return { id, email, name, role, csrf_token: csrfTokenOf(token) };
}

export function sessionOf({ session }: Caller): NonNullable<Caller["session"]> {
  if (!session) throw new GuichetError("bad_input", "the admin token has no session");
  return session;
}
