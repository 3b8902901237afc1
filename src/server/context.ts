import type { HttpBindings } from "@hono/node-server";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, Env, MiddlewareHandler } from "hono";
import type { Logger } from "pino";
import type { Desk } from "../desk/desk.ts";
import type { Admission } from "./admission.ts";
import type { Capacity, Load } from "./load.ts";
import type { AdminEnv, Caller } from "./staff-auth.ts";

export interface ServerOptions {
  desk: Desk;
  log: Logger;
  adminToken: string | undefined;
  /** How many reverse proxies stand in front of the server. */
  proxies: number;
  capacity?: Partial<Capacity>;
  /** Runs around every request, while telemetry is on. */
  watchRequests?: MiddlewareHandler<{ Bindings: HttpBindings }>;
  /** Serves the demo storefront, where anyone signs in as any customer. Only for the scratch shop, on loopback. */
  demo?: { secret: string };
}

/** What every group of routes is given. */
export interface ServerContext extends ServerOptions {
  load: Load;
  admission: Admission;
}

export type Router = OpenAPIHono;
export type AdminRouter = OpenAPIHono<AdminEnv>;
/** Adds some routes to the router that it is given. */
export type RouteGroup<E extends Env = Env> = (routes: OpenAPIHono<E>, context: ServerContext) => void;

/** A module's routes, by who may call them. The server mounts each kind behind its check. */
export interface Routes {
  /** With their whole paths. They check their callers themselves. */
  open?: RouteGroup[];
  /** Under `/v1/conversations`, with paths that start with `/{id}`, for the bearer of that conversation's token. */
  conversation?: RouteGroup[];
  /** Under `/v1/admin`, for the bearer of the admin token and for staff who are signed in. */
  admin?: RouteGroup<AdminEnv>[];
  /** Who is signed in, for a request to `/v1/admin` that has no bearer. */
  staffSession?(c: Context, desk: Desk): Promise<Caller | undefined>;
}
