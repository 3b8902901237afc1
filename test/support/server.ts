import { scriptedModel } from "guichet/testing";
import { SignJWT } from "jose";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { startServer } from "../../src/server/server.ts";
import { deskOn } from "./desk.ts";
import { books, connectTo, demoShop, storeWith } from "./shop.ts";

export const SECRET = "a-secret-for-tests-a-secret-for-tests";
export const ADMIN_TOKEN = "an-admin-token-for-tests-and-only-them";

/** A customer's token as a shop makes it. It lasts a year, so that tests may move the clock. */
export function customerJwt(claims, { secret = SECRET, alg = "HS256" } = {}) {
  const exp = Math.floor(Date.now() / 1000) + 365 * 24 * 3600;
  return new SignJWT({ exp, ...claims }).setProtectedHeader({ alg }).sign(new TextEncoder().encode(secret));
}

/** A clock that runs, and can be put forward. */
export function runningClock() {
  let ahead = 0;
  const advance = (ms) => {
    ahead += ms;
  };
  return { now: () => Date.now() + ahead, advance };
}

/**
 * The real server on a free port, over a database of its own with the demo shop (or `file`) and a scripted model.
 * `config` is guichet.yaml, `server` overrides the server's context, and the rest goes to `deskOn`:
 * `model: undefined` is a desk with none. `errors` gathers what is logged as one.
 */
export async function testDesk({ file = demoShop(), ...options } = {}) {
  const { location, store } = await storeWith(file);
  const shared = { model: scriptedModel(), clock: runningClock(), ...options };
  return {
    location,
    ...(await serve(store, shared)),
    /** Another server on the same database, as another process would be. */
    replica: async ({ location: through = location, ...changes } = {}) =>
      serve(await connectTo(through), { ...shared, ...changes }),
  };
}

async function serve(store, { model, clock, server: context = {}, modulesOn, ...options }) {
  const errors = [];
  const onError = (error) => errors.push(error);
  const settings = { model, secret: SECRET, url: () => server.origin, now: clock.now, onError, ...options };
  const desk = await deskOn(store, {
    ...settings,
    modules: [...(modulesOn?.(store) ?? []), ...(options.modules ?? [])],
  });
  const log = pino({ level: "error" }, { write: (line) => errors.push(JSON.parse(line)) });
  const address = { host: "127.0.0.1", port: 0 };
  const server = await startServer({ desk, log, adminToken: ADMIN_TOKEN, proxies: 0, ...context }, address);
  let stopping: Promise<boolean> | undefined;
  const stop = () => (stopping ??= server.stop());
  onTestFinished(async () => void (await stop()));
  return { desk, store, model, clock, errors, stop, books: () => books(store), ...clientOf(server.origin, model) };
}

export function clientOf(origin, model) {
  async function http(method, path, { token, body, headers } = {}) {
    const response = await fetch(origin + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
  }

  /** Continues a conversation. `get` and `post` give the response; the others expect 200 and give its JSON. */
  function resume({ id, token }) {
    const get = (path = "", headers = {}) => http("GET", `/v1/conversations/${id}${path}`, { token, headers });
    const post = (path, body, headers) => http("POST", `/v1/conversations/${id}${path}`, { token, body, headers });
    return {
      id,
      token,
      get,
      post,
      /** Sends a message, and plays the model's steps in answer. */
      send(text, ...steps) {
        model?.play(...steps);
        return expecting(200, post("/messages", { text }));
      },
      confirm: (turn) => expecting(200, post(`/proposals/${turn.proposal.id}/confirm`)),
      decline: (turn) => expecting(200, post(`/proposals/${turn.proposal.id}/decline`)),
      transcript: () => expecting(200, get()),
    };
  }

  return {
    origin,
    http,
    resume,
    admin: (method, path, body) => http(method, `/v1/admin${path}`, { token: ADMIN_TOKEN, body }),
    /** Opens a conversation as that customer, or as a guest. */
    async talk(customer, body = {}) {
      const token = customer && (await customerJwt({ sub: customer }));
      return resume(await expecting(201, http("POST", "/v1/conversations", { token, body })));
    },
  };
}

async function expecting(status, request) {
  const response = await request;
  expect(response.status, response.text).toBe(status);
  return response.json;
}
