// Who may call /v1/admin: the holder of the admin token, or a member of staff with a session cookie.
import type { Context, MiddlewareHandler } from "hono";
import { type Role, sameSecret, unauthorized } from "../desk/access.ts";
import { GuichetError } from "../runtime/index.ts";
import { bearerOf } from "./bearer.ts";
import type { Routes, ServerContext } from "./context.ts";
import { clientAddress, rateLimit } from "./limits.ts";

export const SESSION_COOKIE = "guichet_staff";

export interface Caller {
  /** Decisions are recorded under it. */
  name: string;
  role: Role;
  /** Absent for the admin token. */
  session?: { token: string; accountId: string; email: string; hasEnded(): Promise<boolean> };
}

export type AdminEnv = { Variables: { staff: Caller } };

export function adminAuth(
  { desk, adminToken, proxies }: ServerContext,
  modules: readonly Routes[],
): MiddlewareHandler<AdminEnv> {
  const limitCaller = rateLimit(desk, "staff", 50, 1);
  const limitFailures = rateLimit(desk, "staff failures", 30, 60);
  const staffSession = modules.find((routes) => routes.staffSession)?.staffSession;

  async function callerOf(c: Context): Promise<Caller | undefined> {
    const bearer = bearerOf(c);
    if (bearer === undefined) return staffSession?.(c, desk);
    return adminToken !== undefined && sameSecret(adminToken, bearer) ? { name: "API", role: "admin" } : undefined;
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

export const privateAnswers: MiddlewareHandler = async (c, next) => {
  await next();
  c.header("cache-control", "no-store");
  c.header("x-content-type-options", "nosniff");
};

export function isWrite(c: Context): boolean {
  return c.req.method !== "GET" && c.req.method !== "HEAD";
}
