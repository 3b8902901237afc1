// A stand-in for Stripe that keeps its documented rules on refunds, Checkout, idempotency keys and webhooks.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export const STRIPE_KEY = "sk_test_double";
export const WEBHOOK_SECRET = "whsec_double";
const DAY_MS = 24 * 3_600_000;

/** What can go wrong with one request. */
export type Fault =
  | "unreachable" // It never arrives.
  | "lost_reply" // It takes effect, and the connection drops.
  | "hang" // It takes effect, and no answer comes.
  | "revoked" // A 401, which is not stored under the key.
  | "forbidden" // A 403, the same, as for a restricted key that lacks the permission.
  | "rate_limit" // A 429, which is not stored under the key.
  | "error" // A 500, stored under the key, and nothing happens.
  | "error_but_done" // A 500, stored under the key, though it takes effect.
  | "error_then_done" // The same, and it takes effect only at `catchUp`.
  | "slow" // The connection drops, and it runs on until `catchUp`. Meanwhile its key gets a 409.
  | "declined" // A 400, stored under the key.
  | "pending"; // The refund waits for `succeed` or `fail`.

type Answer = { status: number; body: object; replayed?: boolean };
const error = (status, type, code?) => ({ status, body: { error: { type, code, message: `${code ?? type}.` } } });
const missing = () => error(404, "invalid_request_error", "resource_missing");

export class StripeDouble {
  /** What each payment took, in Stripe's units. */
  readonly payments = new Map<string, number>();
  readonly refunds = [];
  readonly sessions = [];
  /** Not yet delivered, each with its object as it was then. */
  readonly events = [];
  readonly requests = [];
  /** Asked for each request. */
  fault: (request: { method: string; path: string }) => Fault | undefined = () => undefined;
  afterRequest = () => {};
  readonly #now: () => number;
  readonly #keys = new Map();
  readonly #delayed = [];

  constructor(payments: Record<string, number> = {}, now = Date.now) {
    this.payments = new Map(Object.entries(payments));
    this.#now = now;
  }

  /** Money that has left or is leaving, as [payment, amount]. */
  paidOut() {
    return this.refunds.filter(({ status }) => status !== "failed").map((it) => [it.payment_intent, it.amount]);
  }

  succeed(refund) {
    this.#emit("refund.updated", Object.assign(refund, { status: "succeeded" }));
  }

  fail(refund) {
    this.#emit(
      "refund.failed",
      Object.assign(refund, { status: "failed", failure_reason: "expired_or_canceled_card" }),
    );
  }

  catchUp() {
    for (const effect of this.#delayed.splice(0)) effect();
  }

  /** The customer pays on the Checkout page, if it is still open. */
  pay(session) {
    if (this.#aged(session).status !== "open") return false;
    const payment_intent = `pi_${session.id}`;
    this.payments.set(payment_intent, session.amount_total);
    Object.assign(session, { status: "complete", payment_status: "paid", payment_intent, url: null });
    this.#emit("checkout.session.completed", session);
    return true;
  }

  /** The request that Stripe would send for an event. */
  signed(event, { secret = WEBHOOK_SECRET, at = this.#now() } = {}) {
    const [body, t] = [JSON.stringify(event), Math.floor(at / 1000)];
    const v1 = createHmac("sha256", secret).update(`${t}.${body}`).digest("hex");
    return { body, headers: { "stripe-signature": `t=${t},v1=${v1}` } };
  }

  /** For the SDK's fetch client, where no socket is wanted. */
  readonly fetch = async (url, { method, headers, body }) => {
    const answer = this.#handle(method, new URL(url), new Headers(headers), body ?? "");
    if (typeof answer === "string") throw new TypeError("fetch failed");
    return Response.json(answer.body, { status: answer.status });
  };

  async listen() {
    const server = createServer(async (request, response) => {
      const body = await text(request).catch(() => undefined);
      if (body === undefined) return;
      const answer = this.#handle(
        request.method,
        new URL(request.url, "http://stripe"),
        new Headers(request.headers),
        body,
      );
      if (answer === "dropped") request.socket.destroy();
      if (typeof answer === "string") return;
      const headers = { "content-type": "application/json", ...(answer.replayed && { "idempotent-replayed": "true" }) };
      response.writeHead(answer.status, headers).end(JSON.stringify(answer.body));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
  }

  #handle(method, { pathname: path, searchParams }, headers, body): Answer | "dropped" | "silence" {
    const fault = this.fault({ method, path });
    if (fault === "unreachable") return "dropped";
    const key = headers.get("idempotency-key");
    this.requests.push({ method, path, key });
    const isKeyGood = headers.get("authorization") === `Bearer ${STRIPE_KEY}` && fault !== "revoked";
    if (!isKeyGood) return error(401, "invalid_request_error");
    if (fault === "forbidden") return error(403, "invalid_request_error", "more_permissions_required");
    if (fault === "rate_limit") return error(429, "invalid_request_error", "rate_limit");

    const answer = method === "GET" ? this.#get(path, searchParams) : this.#once(key, path, body, fault);
    this.afterRequest();
    if (fault === "lost_reply" || fault === "slow") return "dropped";
    if (method === "GET" && fault?.startsWith("error")) return error(500, "api_error");
    return fault === "hang" ? "silence" : answer;
  }

  #once(key, path, body, fault): Answer {
    const earlier = this.#keys.get(key);
    if (earlier && !earlier.answer) return error(409, "invalid_request_error", "idempotency_key_in_use");
    if (earlier && this.#now() - earlier.at < DAY_MS) {
      return earlier.request === path + body ? { ...earlier.answer, replayed: true } : error(400, "idempotency_error");
    }
    const run = () => this.#post(path, new URLSearchParams(body), fault);
    if (fault === "slow" && key) {
      const running = { at: this.#now(), request: path + body };
      this.#keys.set(key, running);
      this.#delayed.push(() => Object.assign(running, { answer: structuredClone(run()) }));
      return error(409, "invalid_request_error", "idempotency_key_in_use");
    }
    if (fault === "error_but_done") run();
    if (fault === "error_then_done") this.#delayed.push(run);
    let answer = fault?.startsWith("error") ? error(500, "api_error") : undefined;
    answer ??= fault === "declined" ? error(400, "invalid_request_error", "charge_disputed") : structuredClone(run());
    if (key) this.#keys.set(key, { at: this.#now(), request: path + body, answer });
    return answer;
  }

  #post(path, form, fault): Answer {
    if (form.size === 0 && !path.endsWith("/expire")) return error(400, "invalid_request_error", "parameter_missing");
    const fields = [...form].filter(([name]) => name.startsWith("metadata["));
    const metadata = Object.fromEntries(fields.map(([name, value]) => [name.slice("metadata[".length, -1), value]));
    if (path === "/v1/refunds") return this.#refund(form, metadata, fault === "pending" ? "pending" : "succeeded");
    if (path === "/v1/checkout/sessions") return this.#checkout(form, metadata);

    const session = this.sessions.find(({ id }) => path === `/v1/checkout/sessions/${id}/expire`);
    if (!session) return missing();
    if (this.#aged(session).status !== "open") return error(400, "invalid_request_error");
    return { status: 200, body: this.#expire(session) };
  }

  /** Only going over the payment is blocked, so a partial refund that is sent under two keys is paid twice. */
  #refund(form, metadata, status): Answer {
    const payment_intent = form.get("payment_intent") ?? form.get("charge");
    if (!this.payments.has(payment_intent)) return missing();
    const out = this.paidOut().reduce((sum, [on, amount]) => sum + (on === payment_intent ? amount : 0), 0);
    const left = this.payments.get(payment_intent) - out;
    const amount = Number(form.get("amount") ?? left);
    if (!Number.isInteger(amount) || amount < 1)
      return error(400, "invalid_request_error", "parameter_invalid_integer");
    if (amount > left)
      return error(400, "invalid_request_error", left ? "amount_too_large" : "charge_already_refunded");
    const refund = { id: `re_${this.refunds.length + 1}`, object: "refund", payment_intent, amount, metadata, status };
    this.refunds.push(refund);
    this.#emit("refund.created", refund);
    return { status: 200, body: refund };
  }

  #checkout(form, metadata): Answer {
    const id = `cs_${this.sessions.length + 1}`;
    const price = (field) => form.get(`line_items[0][price_data][${field}]`);
    const session = {
      id,
      object: "checkout.session",
      url: `https://checkout.stripe.example/${id}`,
      status: "open",
      payment_status: "unpaid",
      payment_intent: null,
      amount_total: Number(price("unit_amount")) * Number(form.get("line_items[0][quantity]")),
      currency: price("currency"),
      client_reference_id: form.get("client_reference_id"),
      expires_at: Math.floor((this.#now() + DAY_MS) / 1000),
      metadata,
    };
    this.sessions.push(session);
    return { status: 200, body: session };
  }

  #get(path, query): Answer {
    if (path === "/v1/refunds") {
      const on = query.get("payment_intent") ?? query.get("charge");
      const all = this.refunds.filter((refund) => on === null || refund.payment_intent === on).reverse();
      const rest = all.slice(all.findIndex(({ id }) => id === query.get("starting_after")) + 1);
      const data = rest.slice(0, Number(query.get("limit") ?? 10));
      return { status: 200, body: { object: "list", url: path, data, has_more: rest.length > data.length } };
    }
    const session = this.sessions.find(({ id }) => path === `/v1/checkout/sessions/${id}`);
    const body = session ? this.#aged(session) : this.refunds.find(({ id }) => path === `/v1/refunds/${id}`);
    return body ? { status: 200, body } : missing();
  }

  #aged(session) {
    return session.status === "open" && this.#now() >= session.expires_at * 1000 ? this.#expire(session) : session;
  }

  #expire(session) {
    this.#emit("checkout.session.expired", Object.assign(session, { status: "expired", url: null }));
    return session;
  }

  #emit(type, object) {
    this.events.push({
      id: `evt_${type}_${object.id}`,
      object: "event",
      type,
      data: { object: structuredClone(object) },
    });
  }
}
