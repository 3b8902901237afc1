// Describing a route. The function's name says who may call it, so that neither that check nor a limit can be forgotten.
import { type RouteConfig, z } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { maxBody, maxNesting, SMALL_BODY_BYTES } from "./limits.ts";
import { problemSchema } from "./problems.ts";
import { adminsOnly } from "./staff-auth.ts";

type Endpoint = `${"GET" | "POST" | "PUT" | "DELETE"} /${string}`;

interface Description
  extends Pick<RouteConfig, "summary" | "description" | "tags" | "security" | "request" | "responses"> {
  /** Of the body. One in JSON may hold 64 KiB by default. */
  maxBytes?: number;
}

type Route<Given extends Description> = Omit<Given, "maxBytes"> & Pick<RouteConfig, "method" | "path" | "middleware">;

const BEARER = { bearer: [] };
const STAFF = [BEARER, { session: [] }];

/** Anyone may call it, so it checks its callers itself if it must. */
export const openRoute = describing({});
export const customerRoute = describing({ tags: ["Customers"], security: [BEARER] });
export const staffRoute = describing({ tags: ["Staff"], security: STAFF });
export const adminRoute = describing({ tags: ["Admins"], security: STAFF }, [adminsOnly]);

function describing(defaults: Pick<Description, "tags" | "security">, guards: MiddlewareHandler[] = []) {
  return <Given extends Description>(endpoint: Endpoint, given: Given): Route<Given> => {
    const [method = "", path = ""] = endpoint.split(" ");
    const hasJsonBody = given.request?.body?.content["application/json"] !== undefined;
    const { maxBytes = hasJsonBody ? SMALL_BODY_BYTES : undefined, ...described } = given;
    const middleware = [...guards];
    if (maxBytes !== undefined) middleware.push(maxBody(maxBytes));
    if (hasJsonBody) middleware.push(maxNesting);
    return { ...defaults, ...described, method: method.toLowerCase() as RouteConfig["method"], path, middleware };
  };
}

/** Without `required`, an empty POST would skip validation. */
export function body<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

export function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

export const problems = {
  default: { description: "A problem", content: { "application/problem+json": { schema: problemSchema } } },
};

export function answers<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { 200: json(schema, description), ...problems };
}

export function answersPage<Item extends z.ZodType>(item: Item) {
  return answers(z.object({ items: z.array(item), next: z.string().nullable() }), "A page");
}

export function answersText(type: string, description: string) {
  return { 200: { description, content: { [type]: { schema: z.string() } } }, ...problems };
}

export const answersNothing = { 204: { description: "Done" }, ...problems };

/** OpenAPI 3.1 has no notation for server-sent events, so this describes any one of them. It takes their data by name. */
export function eventStream(events: Record<string, z.ZodType>) {
  const each = Object.entries(events).map(([name, data]) => z.object({ event: z.literal(name), data }));
  return { "text/event-stream": { schema: z.union(each).describe("One event, whose `data` is sent as JSON") } };
}
