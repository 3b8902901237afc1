// The request of an HTTP tool. Its host is fixed by the settings, and every value is encoded for where it stands.

import { limitedTo } from "../../base/limited.ts";
import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import type { FeatureSetup } from "../../desk/feature.ts";
import { GuichetError, type Json } from "../../runtime/index.ts";
import {
  CUSTOMER_FIELDS,
  fillJson,
  fillText,
  placeholdersIn,
  requireOnly,
  secretsFor,
  type Values,
} from "./placeholders.ts";
import type { HttpToolSpec } from "./settings.ts";

const MAX_RESPONSE_BYTES = 256 * 1024;
/** With these, no connection was made, so the service cannot have acted. */
const NOT_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

export class HttpRequest {
  readonly #spec: HttpToolSpec;
  readonly #secrets: Values;
  /** All the parts that can hold a placeholder. */
  readonly template: Json;

  /** Refuses a description that could send a customer's words anywhere but into a value. */
  constructor(spec: HttpToolSpec, env: FeatureSetup["env"]) {
    const { url, headers, body = null, method } = spec;
    const args = Object.keys(spec.arguments).map((name) => `args.${name}`);
    requireOnly([...CUSTOMER_FIELDS, ...args, "env"], "url or body", [url, body]);
    requireOnly([...CUSTOMER_FIELDS, "env"], "a header", headers);
    const unsent = args.find((name) => !placeholdersIn([url, body]).includes(name));
    if (unsent) throw new GuichetError("bad_setting", `url or body must hold \${${unsent}}, or it would not be sent`);
    if (method === "GET" && body !== null) throw new GuichetError("bad_setting", "a GET has no body: set method: POST");
    this.#spec = spec;
    this.template = [url, headers, body];
    this.#secrets = secretsFor(this.template, env);

    // The host is fixed if it stays the same with two different sets of values.
    const [one, other] = ["1", "2"].map((sample) =>
      Object.fromEntries([...CUSTOMER_FIELDS, ...args].map((name) => [name, sample])),
    );
    const [first, second] = [one, other].map((values) => parseHttpUrl(this.#url({ ...values })));
    const isFixed = first && first.origin === second?.origin && !hasCredentials(first);
    if (!isFixed)
      throw new GuichetError(
        "bad_setting",
        "url must start with http:// or https:// and a fixed host, with no password",
      );
    checkedHeaders(this.#headers({ ...one }));
  }

  /** False if a value would stand for "." or ".." in the path, or leave a part of it empty, and so name another resource. */
  isSafe(values: Values): boolean {
    // The owner's own text may have such parts, as "https://" does, so only those that the values add count.
    const harmless = Object.fromEntries(Object.keys(values).map((name) => [name, "x"]));
    return countDotOrEmptyParts(this.#url(values)) === countDotOrEmptyParts(this.#url(harmless));
  }

  /** Undefined if the request surely never reached the service. */
  async send(values: Values, signal: AbortSignal, key?: string): Promise<Response | undefined> {
    const { method, body: template } = this.#spec;
    const headers = this.#headers(values);
    if (key !== undefined) headers["idempotency-key"] = key;
    const body =
      template === undefined ? undefined : JSON.stringify(fillJson(template, { ...values, ...this.#secrets }));
    try {
      return await fetch(this.#url(values), { method, headers, body, signal, redirect: "manual" });
    } catch (error) {
      if (NOT_CONNECTED.includes(Object(Object(error).cause).code)) return undefined;
      throw error;
    }
  }

  /** A variable at the very start is the service's address, and is the one value that is not encoded. */
  #url(values: Values): string {
    const { url } = this.#spec;
    const isAddress = (name: string) => name.startsWith("env.") && url.startsWith(`\${${name}}`);
    return fillText(url, { ...values, ...this.#secrets }, (value, name) =>
      isAddress(name) ? value : encodeURIComponent(value),
    );
  }

  #headers(values: Values): Record<string, string> {
    const all = { ...values, ...this.#secrets };
    const encode = (value: string, name: string) =>
      name.startsWith("env.") ? value : value.replace(/[^!-$&-~]/gu, encodeURIComponent);
    const described = Object.entries(this.#spec.headers).map(([name, text]) => [
      name.toLowerCase(),
      fillText(text, all, encode),
    ]);
    const type = this.#spec.body === undefined ? {} : { "content-type": "application/json" };
    return { accept: "application/json", "user-agent": "Guichet", ...type, ...Object.fromEntries(described) };
  }
}

function countDotOrEmptyParts(url: string): number {
  const [path = ""] = url.split(/[?#]/);
  return path.split("/").filter((part) => ["", ".", ".."].includes(part)).length;
}

/** The error that `fetch` would give later quotes the value, which may be a secret. */
export function checkedHeaders(headers: Record<string, string>): Record<string, string> {
  try {
    new Headers(headers);
    return headers;
  } catch {
    throw new GuichetError("bad_setting", "a header has a name or a value that HTTP does not allow");
  }
}

/** The JSON that the service answered, or else its text. */
export async function readAnswer(response: Response): Promise<Json> {
  const text = await limitedTo(MAX_RESPONSE_BYTES, response).text();
  const isJson = /\bjson\b/.test(response.headers.get("content-type") ?? "");
  return isJson && text !== "" ? JSON.parse(text) : text;
}
