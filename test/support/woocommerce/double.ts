// A WooCommerce shop behind its web host, with the faults of both. It stands for an HTTPS site, even on loopback HTTP.
// Its settings are in site.ts, and what people do in it is in catalog.ts and books.ts:
//
//   const shop = new WooCommerceDouble();
//   const tea = shop.addProduct("Tea", { sku: "TEA", price: 12_50, stock: 10 });
//   const order = shop.addOrder(shop.addCustomer("Alice"), [{ product: tea, quantity: 2 }], { shipping: 4_90 });
//   shop.fault = (operation) => (operation === "POST orders/:id/refunds" ? "gateway_timeout" : undefined);
//   // Run the connector on `shop.fetch` and `shop.url`, and then check `shop.paidBack(order)` and `shop.invalid`.
import { loopback } from "../loopback.ts";
import { answerTo, bodyOf, execute, queryOf, routeFor } from "./api.ts";
import { Books } from "./books.ts";
import type { RefundFault } from "./refund-routes.ts";
import { phpJson } from "./rest.ts";
import { deliver, signedDelivery } from "./webhooks.ts";

export const KEY = { consumerKey: `ck_${"1a".repeat(20)}`, consumerSecret: `cs_${"2b".repeat(20)}` };

export type Fault =
  /** In these five the request does not run: no connection, a 429, a 503, a 502, and a firewall's page with a 200. */
  | "unreachable"
  | "throttled"
  | "maintenance"
  | "error"
  | "html"
  /** It runs, and a PHP notice comes before the JSON. That has sent the headers, so even an error is a 200. */
  | "notice"
  /** It runs, and the connection breaks. */
  | "lost_reply"
  /** A 504. The request runs at `catchUp`. */
  | "slow"
  /** These are for "POST orders/:id/refunds", and do nothing elsewhere. */
  | RefundFault;

const html = (status, text, headers = {}) =>
  new Response(`<!DOCTYPE html><html><body><h1>${text}</h1></body></html>`, {
    status,
    headers: { "content-type": "text/html; charset=UTF-8", ...headers },
  });

const TURNED_AWAY = {
  throttled: () => html(429, "Too Many Requests", { "retry-after": "1" }),
  maintenance: () => html(503, "Briefly unavailable for scheduled maintenance.", { "retry-after": "600" }),
  error: () => html(502, "Bad Gateway"),
  html: () => html(200, "Checking your browser"),
};
const NOTICE = "<br />\n<b>Notice</b>:  Undefined index: [id] in <b>/var/www/plugin.php</b> on line <b>7</b><br />\n";
const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

const failed = (code) => new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) });

export class WooCommerceDouble extends Books {
  /** The one key that the shop knows. Change it to play a wrong key or secret, or a key that is only for reading. */
  key: typeof KEY & { permissions: "read" | "write" | "read_write" } = { ...KEY, permissions: "read_write" };
  /** With plain permalinks there is no /wp-json: Apache answers with its own 404, and nginx with the home page. */
  permalinks: "pretty" | "plain" | "plain_on_nginx" = "pretty";
  /** A request to any other host name gets a 301 to this one. After `listen()`, use "localhost". */
  redirectsTo: string | undefined;
  /** The host does not pass the Authorization header on to PHP. Keys in the query still work. */
  dropsAuthorization = false;
  /** Whether the plugin that numbers the orders has added their numbers to `search`. */
  searchFindsNumbers = true;
  /** Asked before each request to the API, with its operation and the parameters of its query and body. */
  fault: (operation: string, params) => Fault | undefined = () => undefined;
  /** Sends a webhook or a ping. An address that is not on loopback counts as one that cannot be reached. */
  deliver = async (url: string, request): Promise<Response> => {
    if (!LOOPBACK.includes(new URL(url).hostname)) throw failed("ENOTFOUND");
    return fetch(url, request);
  };
  /** By id. Set one's `status` to "disabled" to play a webhook that has failed too often. */
  readonly webhooks = new Map();
  /** How each webhook and "ping" was answered. The status is 0 if it was not. */
  readonly deliveries: { topic: string; status: number }[] = [];
  /** The operations that ran. */
  readonly calls: { name: string; method: string; ids: (number | string)[]; params }[] = [];
  /** What WooCommerce would refuse or ignore, or the double does not implement. Each is a bug. */
  readonly invalid: string[] = [];
  readonly underWay: (() => unknown)[] = [];

  /** The requests that are still running end, and the gateway's own webhooks arrive. */
  catchUp(): void {
    while (this.underWay.length > 0) this.underWay.shift()();
  }

  count(operation: string): number {
    return this.calls.filter(({ name }) => name === operation).length;
  }

  /** It follows a redirect as `fetch` does: a POST becomes a GET, and the Authorization header stays behind. */
  readonly fetch = async (address, init: RequestInit = {}): Promise<Response> => {
    init.signal?.throwIfAborted();
    const { method = "GET", redirect = "follow", body } = init;
    const headers = new Headers(init.headers);
    const answer = await this.#serve(new URL(address), method.toUpperCase(), headers, String(body ?? ""));
    if (answer.status !== 301 || redirect === "manual")
      return Object.defineProperty(answer, "url", { value: String(address) });
    if (redirect === "error") throw failed("unexpected redirect");
    headers.delete("authorization");
    const next = method === "POST" ? { headers } : { method, headers, body };
    return Object.defineProperty(await this.fetch(answer.headers.get("location"), next), "redirected", { value: true });
  };

  /** Serves the same over HTTP, and returns the site's address, which its links have from then on. */
  async listen(): Promise<string> {
    const { origin } = await loopback(async (request, response) => {
      const url = `http://${request.headers.host}${request.url}`;
      const { method, headers, body } = request;
      const answer = await this.fetch(url, { method, headers, body, redirect: "manual" }).catch(() => undefined);
      if (!answer) return response.destroy();
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
    this.origin = origin;
    return this.url;
  }

  /** One of `events` as it would be sent. Its secret is that of the webhook for its topic, unless one is given. */
  signed(event: { topic: string; id: number }, secret?: string) {
    const webhook = [...this.webhooks.values()].find(({ topic }) => topic === event.topic);
    if (!webhook && !secret) throw new Error(`No webhook has the topic ${event.topic}, so give a secret`);
    return signedDelivery(this, event, { id: webhook?.id ?? 1, secret: secret ?? webhook.secret });
  }

  /** Sends what is due to the webhooks that are active, once. `deliveries` has how each was answered. */
  async sendWebhooks(): Promise<void> {
    for (const event of this.events.splice(0))
      for (const webhook of this.webhooks.values())
        if (webhook.topic === event.topic && webhook.status === "active") await deliver(this, webhook, event);
  }

  async #serve(url: URL, method: string, headers: Headers, text: string): Promise<Response> {
    if (this.redirectsTo && url.hostname !== this.redirectsTo) {
      url.hostname = this.redirectsTo;
      return html(301, "Moved Permanently", { location: url.href });
    }
    if (!`${url.pathname}/`.startsWith(`${this.folder}/`)) return html(404, "Not Found");
    const page = url.pathname.slice(this.folder.length);
    const query = queryOf(url);
    const isPretty = this.permalinks === "pretty";
    const isHome = ["", "/", "/index.php"].includes(page);
    const path = isHome ? query.rest_route : isPretty ? /^\/wp-json(\/.*|)$/.exec(page)?.[1] : undefined;
    if (path !== undefined)
      return this.#answer({ route: routeFor(method, path), method, path, query, headers, body: bodyOf(headers, text) });
    if (!isHome && this.permalinks !== "plain_on_nginx") return html(404, "Not Found");
    const api = `${this.url}/${isPretty ? "wp-json/" : "index.php?rest_route=/"}`;
    return html(200, "Grain &amp; Co", { link: `<${api}>; rel="https://api.w.org/"` });
  }

  async #answer(request): Promise<Response> {
    const operation = request.route?.name ?? `${request.method} ${request.path}`;
    const fault = this.fault(operation, { ...request.query, ...request.body });
    if (fault === "unreachable") throw failed("ECONNREFUSED");
    if (fault in TURNED_AWAY) return TURNED_AWAY[fault]();

    const run = () => execute(this, request, fault);
    const { status = 200, body, headers, waitFor, stillRunning } = fault === "slow" ? { stillRunning: run } : run();
    if (stillRunning) {
      this.underWay.push(() => answerTo(this, request, stillRunning));
      return html(504, "Gateway Time-out");
    }
    await waitFor;
    if (fault === "lost_reply") throw failed("ECONNRESET");
    if (fault === "notice") return new Response(NOTICE + phpJson(body), { headers: { "content-type": "text/html" } });
    const type = { "content-type": "application/json; charset=UTF-8", date: new Date(this.now()).toUTCString() };
    return new Response(phpJson(body), { status, headers: { ...type, ...headers } });
  }
}
