// A Shopify shop that executes GraphQL against the published schema: its tokens, its budget, its faults and its signatures.
import { createHmac } from "node:crypto";
import { executeSync } from "graphql";
import { loopback } from "../loopback.ts";
import { Books, numberOf } from "./books.ts";
import { mutations, queries, refused } from "./root.ts";
import { checked, PRICINGS, requestedCost, schema, VERSION } from "./schema.ts";

export const APP = { shop: "grain.myshopify.com", clientId: "a-client-id", clientSecret: "shpss_a-secret-for-tests" };

/** The last three are for refunds alone. A `slow` one loses its reply, and takes effect at `catchUp`. */
export type Fault =
  | "unreachable"
  | "throttled"
  | "denied"
  | "frozen"
  | "error"
  | "error_but_done"
  | "lost_reply"
  | "refused"
  | "slow"
  | "pending"
  | "declined";

const TOKEN_LIFE_S = 86_399;
const MAX_COST = 1000;

const sign = (text, encoding) => createHmac("sha256", APP.clientSecret).update(text).digest(encoding);
const failure = (code, message) => ({ errors: [{ message, extensions: { code } }] });
const objectsIn = (value) =>
  value && typeof value === "object" ? Object.values(value).reduce((all, it) => all + objectsIn(it), 1) : 0;

export class ShopifyDouble extends Books {
  site = "https://grain.example";
  scopes = `read_products read_inventory read_customers read_fulfillments read_all_orders
    write_orders write_returns write_draft_orders write_app_proxy`.split(/\s+/);
  /** The Standard plan has 2,000 points and restores 100 a second. Most tests would rather not wait. */
  budget = { maximumAvailable: 2000, currentlyAvailable: 2000, restoreRate: 1_000_000 };
  pricing = PRICINGS.measured;
  /** A `sloppy` search finds everything, and a `lagging` one nothing. */
  search: "sound" | "sloppy" | "lagging" = "sound";
  /** Asked before each operation, with its name. */
  fault: (operation: string, variables) => Fault | undefined = () => undefined;
  /** The operations that ran. */
  readonly calls: { name: string; variables }[] = [];
  /** By token, when it expires. */
  readonly tokens = new Map<string, number>();
  /** What the token route answers in place of a token. */
  tokenRefusal: { status: number; error?: string } | undefined;
  readonly underWay: (() => unknown)[] = [];
  throttled = 0;
  /** The requests that the schema or a resolver refused. Each is a bug. */
  readonly invalid: string[] = [];
  readonly #root = { ...queries(this), ...mutations(this) };
  #restoredAt = performance.now();

  /** Shopify's own jobs end. */
  catchUp(): void {
    for (const work of this.underWay.splice(0)) work();
  }

  count(operation: string): number {
    return this.calls.filter(({ name }) => name === operation).length;
  }

  readonly fetch = async (url, { headers, body }): Promise<Response> => {
    const { pathname } = new URL(url);
    if (pathname === "/admin/oauth/access_token") return this.#grant(new URLSearchParams(String(body)));
    if (pathname !== `/admin/api/${VERSION}/graphql.json`) return new Response(null, { status: 404 });
    if (!(this.tokens.get(new Headers(headers).get("x-shopify-access-token")) > this.now()))
      return Response.json({ errors: "Invalid API key or access token" }, { status: 401 });
    return this.#execute(JSON.parse(String(body)));
  };

  /** Returns the origin of the same over HTTP. */
  async listen(): Promise<string> {
    const { origin } = await loopback(async (request, response) => {
      const answer = await this.fetch(origin + request.url, request).catch(() => undefined);
      if (!answer) return response.destroy();
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
    return origin;
  }

  signed({ topic, body: payload }, headers = {}) {
    const body = JSON.stringify(payload);
    const about = { "x-shopify-topic": topic, "x-shopify-shop-domain": APP.shop };
    return { body, headers: { ...about, "x-shopify-hmac-sha256": sign(body, "base64"), ...headers } };
  }

  /** Sends what is due to those who have subscribed. */
  async sendWebhooks(): Promise<void> {
    for (const event of this.events.splice(0)) {
      const topic = event.topic.replace("/", "_").toUpperCase();
      for (const { uri } of this.all("WebhookSubscription").filter((it) => it.topic === topic)) {
        const { status } = await fetch(uri, { method: "POST", ...this.signed(event) });
        if (status >= 300) throw new Error(`${event.topic} was answered with ${status}`);
      }
    }
  }

  /** The query with which the app proxy passes on a request of that customer's, or a guest's. */
  proxied(customer?, extra = {}): URLSearchParams {
    const fields = {
      shop: APP.shop,
      logged_in_customer_id: customer ? numberOf(customer) : "",
      path_prefix: "/apps/guichet",
      timestamp: Math.floor(this.now() / 1000),
      ...extra,
    };
    const pairs = Object.entries(fields).map((pair) => pair.join("="));
    return new URLSearchParams({ ...fields, signature: sign(pairs.sort().join(""), "hex") });
  }

  #grant(form: URLSearchParams): Response {
    if (this.tokenRefusal) return Response.json({ error: this.tokenRefusal.error }, this.tokenRefusal);
    const expected = { grant_type: "client_credentials", client_id: APP.clientId, client_secret: APP.clientSecret };
    if (Object.entries(expected).some(([name, value]) => form.get(name) !== value))
      return Response.json({ error: "invalid_client" }, { status: 400 });
    const token = `shpat_${this.tokens.size}`;
    this.tokens.set(token, this.now() + TOKEN_LIFE_S * 1000);
    return Response.json({ access_token: token, scope: this.scopes.join(","), expires_in: TOKEN_LIFE_S });
  }

  #execute({ query, variables }): Response {
    const { document, errors } = checked(query);
    if (errors.length > 0) return this.#reject(errors);
    const [operation] = document.definitions;
    const name = operation.name.value;
    const fault = this.fault(name, variables);
    if (fault === "unreachable") throw new TypeError("fetch failed");
    if (fault === "error") return new Response(null, { status: 502 });
    if (fault === "frozen") return Response.json({ errors: "Unavailable Shop" }, { status: 402 });
    if (fault === "denied") return Response.json(failure("ACCESS_DENIED", `Access denied for ${name} field.`));
    if (Object.values(variables?.input ?? {}).some((field) => Array.isArray(field) && field.length > 250))
      return Response.json(failure("MAX_INPUT_SIZE_EXCEEDED", "The input array is over the maximum of 250"));

    const cost = requestedCost(operation, variables, this.pricing);
    if (cost > MAX_COST) return Response.json(failure("MAX_COST_EXCEEDED", `Query cost is ${cost}`));
    const budget = this.#restored();
    const extensions = { cost: { requestedQueryCost: cost, throttleStatus: budget } };
    if (fault === "throttled" || cost > budget.currentlyAvailable) {
      this.throttled++;
      return Response.json({ ...failure("THROTTLED", "Throttled"), extensions });
    }

    this.calls.push({ name, variables });
    const isRefused = fault === "refused" && operation.operation === "mutation" && name !== "refundCreate";
    const rootValue = isRefused ? { [name]: refused("It cannot be done") } : this.#root;
    const result = executeSync({ schema, document, rootValue, variableValues: variables, contextValue: { fault } });
    if (result.errors) return this.#reject(result.errors);
    budget.currentlyAvailable -= Math.min(cost, objectsIn(result.data));
    if (fault === "lost_reply" || fault === "slow") throw new TypeError("fetch failed");
    if (fault === "error_but_done") return Response.json(failure("INTERNAL_SERVER_ERROR", "Internal error"));
    return Response.json({ ...result, extensions });
  }

  #reject(errors): Response {
    this.invalid.push(...errors.map(({ message }) => message));
    return Response.json({ errors });
  }

  #restored() {
    const { budget } = this;
    const restored = (Math.max(0, performance.now() - this.#restoredAt) / 1000) * budget.restoreRate;
    budget.currentlyAvailable = Math.min(budget.maximumAvailable, budget.currentlyAvailable + restored);
    this.#restoredAt = performance.now();
    return budget;
  }
}
