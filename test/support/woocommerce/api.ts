// How the double takes a request that has reached the REST API: it finds the route, checks the key and the parameters,
// and runs it. An operation is named as its route is, such as "POST orders/:id/refunds".
import { catalogRoutes } from "./catalog-routes.ts";
import { orderRoutes } from "./order-routes.ts";
import { refundRoutes } from "./refund-routes.ts";
import { checked, fields, noRoute, onlyFields, RestError } from "./rest.ts";
import { siteRoutes } from "./site-routes.ts";
import { webhookRoutes } from "./webhooks.ts";

const NOTHING = fields({});
const VERBS = { GET: "view", POST: "create", PUT: "edit", DELETE: "delete" };

const ROUTES = Object.entries({
  ...catalogRoutes,
  ...orderRoutes,
  ...refundRoutes,
  ...siteRoutes,
  ...webhookRoutes,
}).map(([name, route]) => {
  const [method, path] = name.split(" ");
  const full = path.startsWith("/") ? path : `/wc/v3/${path}`;
  const pattern = full.replace(/\/$/, "").replaceAll(":id", "(\\d+)").replaceAll(":name", "([\\w-]+)");
  const methods = method === "PUT" ? ["PUT", "POST", "PATCH"] : [method];
  return { name, methods, pattern: new RegExp(`^${pattern}/?$`), takes: NOTHING, ...route };
});

export const routeFor = (method, path) => ROUTES.find((it) => it.methods.includes(method) && it.pattern.test(path));

/** As in PHP, a name that is repeated keeps only its last value, unless it ends in brackets. */
export function queryOf(url: URL) {
  const query = {};
  for (const [name, value] of url.searchParams) {
    const [, list] = /^(.+)\[\d*\]$/.exec(name) ?? [];
    if (list) query[list] = [...(query[list] ?? []), value];
    else query[name] = value;
  }
  return query;
}

/** A body whose type is not JSON is not read as JSON. */
export function bodyOf(headers: Headers, text: string) {
  if (!text) return {};
  if (!headers.get("content-type")?.includes("json")) return { "a body that is not sent as JSON": text };
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A key that the shop does not know is the same as none, so a wrong key looks just like a dropped header. */
function isSignedIn(shop, { method, query, headers }): boolean {
  if (query.rest_route && !shop.isRecent) return false;
  const basic = shop.dropsAuthorization ? undefined : /^Basic (.+)/i.exec(headers.get("authorization") ?? "")?.[1];
  const isInQuery = query.consumer_key && query.consumer_secret;
  const [key, secret] = isInQuery ? [query.consumer_key, query.consumer_secret] : atob(basic ?? "").split(":");
  if (key !== shop.key.consumerKey || !secret) return false;
  const refusal = (message) => new RestError(401, "woocommerce_rest_authentication_error", message);
  if (secret !== shop.key.consumerSecret) throw refusal("Consumer secret is invalid.");
  const needed = method === "GET" ? "read" : "write";
  if (!shop.key.permissions.includes(needed))
    throw refusal(`The API key provided does not have ${needed} permissions.`);
  return true;
}

function run(shop, request, fault) {
  const { route, method, path, query, body } = request;
  const mayEnter = route?.isPublic || isSignedIn(shop, request);
  if (!route || route.exists?.(shop) === false) throw noRoute(!route);
  if (body === null) throw new RestError(400, "rest_invalid_json", "Invalid JSON body passed.", { isBug: true });
  const { consumer_key: _key, consumer_secret: _secret, rest_route: _route, _fields, ...given } = { ...query, ...body };
  const ignore = (what) => shop.invalid.push(`${route.name} ignores ${what}, or the double does not implement it`);
  if (given.context === "view") delete given.context;
  const params = checked(route.takes, given, ignore);
  if (!mayEnter) {
    const verb = VERBS[route.methods[0]];
    throw new RestError(401, `woocommerce_rest_cannot_${verb}`, `Sorry, you cannot ${verb} this resource.`);
  }
  const ids = route.pattern
    .exec(path)
    .slice(1)
    .map((id) => (/^\d+$/.test(id) ? Number(id) : id));
  shop.calls.push({ name: route.name, method, ids, params });
  const answer = route.run(shop, { ids, params, fault, ignore });
  return _fields && answer.body ? { ...answer, body: onlyFields(answer.body, String(_fields).split(",")) } : answer;
}

/** Runs part of a request, and turns WooCommerce's error into its answer. Any other error is the double's own. */
export function answerTo(shop, { method, path }, work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RestError)) {
      shop.invalid.push(`${method} ${path} broke the double: ${error.stack}`);
      throw error;
    }
    if (error.isBug) shop.invalid.push(`${method} ${path}: ${JSON.stringify(error.body)}`);
    return { status: error.status, body: error.body };
  }
}

export const execute = (shop, request, fault) => answerTo(shop, request, () => run(shop, request, fault));
