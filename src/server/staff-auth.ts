// Who may call /v1/admin: the holder of the admin token, or a member of staff with a session cookie.
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { sameSecret, sha256, unauthorized } from "../desk/access.ts";
import type { Role } from "../modules/staff/accounts.ts";
import { GuichetError } from "../runtime/index.ts";
import type { ServerContext } from "./context.ts";
import { clientAddress, rateLimit } from "./limits.ts";
import { bearerOf } from "./openapi.ts";

export const SESSION_COOKIE = "guichet_staff";
const CSRF_HEADER = "x-csrf-token";

export interface Caller {
  /** Decisions are recorded under it. */
  name: string;
  role: Role;
  /** Absent for the admin token. */
  session?: { token: string; accountId: string; email: string };
}

export type AdminEnv = { Variables: { staff: Caller } };

export function adminAuth({ desk, adminToken, proxies }: ServerContext): MiddlewareHandler<AdminEnv> {
  const limitCaller = rateLimit(desk, "staff", 50, 1);
  const limitFailures = rateLimit(desk, "staff failures", 30, 60);

  async function callerOf(c: Context): Promise<Caller | undefined> {
    const bearer = bearerOf(c);
    if (bearer !== undefined) {
      return adminToken !== undefined && sameSecret(adminToken, bearer) ? { name: "API", role: "admin" } : undefined;
    }
    const token = getCookie(c, SESSION_COOKIE);
    const account = token && (await desk.staff.sessions.accountOf(token));
    if (!account) return undefined;
    if (isWrite(c) && !sameSecret(csrfTokenOf(token), c.req.header(CSRF_HEADER) ?? "")) {
      throw new GuichetError("forbidden", `a change needs the session's ${CSRF_HEADER} header`);
    }
    return { name: account.name, role: account.role, session: { token, accountId: account.id, email: account.email } };
  }

  return async (c, next) => {
    const caller = await callerOf(c);
    if (!caller) {
      await limitFailures(clientAddress(c, proxies));
      throw unauthorized("this route needs the admin token or a staff session");
    }
    await limitCaller(caller.session?.accountId ?? "token");
    c.set("staff", caller);
    await next();
  };
}

export const adminsOnly: MiddlewareHandler<AdminEnv> = async (c, next) => {
  if (c.var.staff.role !== "admin") throw new GuichetError("forbidden", "only an admin may do that");
  await next();
};

/** Another site can make a browser send the cookie, but can read neither it nor this. */
export function csrfTokenOf(sessionToken: string): string {
  return sha256(`csrf ${sessionToken}`);
}

export function isWrite(c: Context): boolean {
  return c.req.method !== "GET" && c.req.method !== "HEAD";
}
