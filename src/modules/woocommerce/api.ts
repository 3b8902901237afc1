// Calls WooCommerce's REST API, and says what a failure means for a call that may have changed something.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { firstFault, messageOf, storable } from "../../base/errors.ts";
import { limitedTo } from "../../base/limited.ts";
import { plainText } from "../../import/formats/html.ts";
import { PlatformError } from "../../platform/error.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Keys } from "./keys.ts";

/** For tests. */
export interface Transport {
  fetch?: typeof fetch;
  now?(): number;
  wait?(ms: number, signal?: AbortSignal): Promise<void>;
}

export type Query = Record<string, string | number | boolean>;

export interface Call {
  query?: Query;
  /** A sync waits when it is throttled. A customer cannot. */
  isPatient?: boolean;
  signal?: AbortSignal;
}

type Answer<Value = unknown> = { value: Value; headers: Headers };

const TIMEOUT_MS = 30_000;
const MAX_ANSWER_BYTES = 32 * 1024 * 1024;
const MAX_WAITS = 5;
const MAX_WAIT_S = 60;
/** No connection was made, or its certificate was not accepted, so the request was never sent. */
const NOT_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

const errorSchema = z.object({ code: z.string(), message: z.string() });

/** The site's answer was not the one that was asked for. */
export class BadAnswer extends Error {
  readonly status: number;
  readonly headers: Headers;
  /** Set only if WordPress itself says what is wrong, and not a proxy or a firewall. */
  readonly code: string | undefined;

  constructor({ status, headers }: Response, json: unknown) {
    const { data: error } = errorSchema.safeParse(json);
    const isRedirect = status >= 300 && status < 400;
    const what = isRedirect ? "a redirect, which is not followed" : "something other than its API's JSON";
    super(storable(`WooCommerce answered ${status}${error ? `: ${plainText(error.message)}` : ` with ${what}`}`));
    this.status = status;
    this.headers = headers;
    this.code = error?.code;
  }
}

/** The answer behind an error of `Api`'s, if there was one. */
export function answerIn(error: unknown): BadAnswer | undefined {
  if (error instanceof BadAnswer) return error;
  return error instanceof PlatformError && error.cause instanceof BadAnswer ? error.cause : undefined;
}

/** Each kind of record has a code of its own for this. A 404 with any other code, or none, says nothing of the record. */
export function isNoSuchRecord(error: unknown): boolean {
  const answer = answerIn(error);
  return answer?.status === 404 && Boolean(answer.code?.endsWith("invalid_id"));
}

export class Api {
  readonly #keys: () => Pick<Keys, "site" | "consumerKey" | "consumerSecret">;
  readonly #transport: Transport;

  constructor(keys: () => Pick<Keys, "site" | "consumerKey" | "consumerSecret">, transport: Transport) {
    this.#keys = keys;
    this.#transport = transport;
  }

  /** A `path` is under wc/v3, unless it starts with a slash. */
  async get<Value>(path: string, schema: z.ZodType<Value>, call: Call = {}): Promise<Value> {
    return (await this.getWithHeaders(path, schema, call)).value;
  }

  async getWithHeaders<Value>(path: string, schema: z.ZodType<Value>, call: Call = {}): Promise<Answer<Value>> {
    const { wait = (ms, signal) => sleep(ms, undefined, { signal }) } = this.#transport;
    for (let waits = 0; ; waits++) {
      try {
        const { value, headers } = await this.#send("GET", path, call);
        return { value: parsed(schema, value, path), headers };
      } catch (error) {
        if (!(error instanceof BadAnswer)) throw error;
        const isDenied = error.code !== undefined && (error.status === 401 || error.status === 403);
        if (isDenied) throw new PlatformError("refused", error.message, { cause: error });
        if (error.status !== 429 || !call.isPatient || waits === MAX_WAITS) throw error;
        const seconds = Number(error.headers.get("retry-after")) || 5 * 2 ** waits;
        await wait(Math.min(seconds, MAX_WAIT_S) * 1000, call.signal);
      }
    }
  }

  /** Sends it once. */
  async write(method: "POST" | "PUT" | "DELETE", path: string, body?: object, query?: Query): Promise<unknown> {
    try {
      return (await this.#send(method, path, { query }, body)).value;
    } catch (cause) {
      const outcome = cause instanceof BadAnswer ? outcomeOf(cause) : undefined;
      throw outcome ? new PlatformError(outcome, messageOf(cause), { cause }) : cause;
    }
  }

  #send(method: string, path: string, { query = {}, signal }: Call, body?: object) {
    const { site, consumerKey, consumerSecret } = this.#keys();
    const url = new URL(`${site}/wp-json${path.startsWith("/") ? "" : "/wc/v3/"}${path}`);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const authorization = `Basic ${btoa(`${consumerKey}:${consumerSecret}`)}`;
    const headers = { authorization, ...(body && { "content-type": "application/json" }) };
    return fetchJson(this.#transport, url, { method, headers, body: body && JSON.stringify(body), signal });
  }
}

/** No error of this names the address or the headers, so none holds a key. */
export async function fetchJson({ fetch: send = fetch }: Transport, url: URL, init: RequestInit = {}): Promise<Answer> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
  const headers = { accept: "application/json", "cache-control": "no-cache", "user-agent": "Guichet", ...init.headers };
  let [response, text]: [Response?, string?] = [];
  try {
    response = await send(url, { ...init, headers, signal, redirect: "manual" });
    text = await limitedTo(MAX_ANSWER_BYTES, response).text();
  } catch (error) {
    const code = z.object({ cause: z.object({ code: z.string() }) }).safeParse(error).data?.cause.code;
    const message = `no answer came from WooCommerce: ${code ?? messageOf(error)}`;
    throw code && NOT_CONNECTED.test(code) ? new PlatformError("not_run", message) : new Error(message);
  }
  const json = jsonIn(text);
  if (!response.ok || json === undefined) throw new BadAnswer(response, json);
  return { value: json, headers: response.headers };
}

export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A plugin can make WooCommerce's records odd. */
export class OddRecord extends GuichetError {
  constructor(message: string) {
    super("bad_input", message);
  }
}

export function parsed<Value>(schema: z.ZodType<Value>, json: unknown, what: string): Value {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  throw new OddRecord(firstFault(`WooCommerce's ${what}`, result.error));
}

/** Undefined if the call may still be running, as behind a proxy's 502 or 504. */
function outcomeOf({ status, code }: BadAnswer): PlatformError["outcome"] | undefined {
  if (status === 429) return "not_run";
  if (code === undefined) return undefined;
  return status < 500 ? "refused" : "unclear";
}
