import type { Schemas } from "../../api-types.ts";
import { t, wordFor } from "../words/index.ts";
import type { Session } from "./types.ts";

export const API = "/v1/admin";

/** What the server refused, or `offline` when it could not be reached. */
export class Problem extends Error {
  readonly code: string;

  constructor({ code, detail }: Pick<Schemas["Problem"], "code" | "detail">) {
    super(detail);
    this.code = code;
  }
}

export function isProblem(error: unknown, code: string): error is Problem {
  return error instanceof Problem && error.code === code;
}

/** The server's own words are English, and are shown only when they say more than ours could. */
export function explain(error: unknown): string {
  return error instanceof Problem ? wordFor(t.problems, error.code, error.message) : t.problems.internal;
}

let csrfToken = "";
let sessionListener: (session: Session | null) => void = () => {};

export function onSession(listener: typeof sessionListener): void {
  sessionListener = listener;
}

export function setSession(session: Session | null): void {
  csrfToken = session?.csrf_token ?? "";
  sessionListener(session);
}

/** A request that is sent again under the same `key` takes effect once. */
export async function request(method: string, path: string, body?: object, key?: string): Promise<Response> {
  const isFile = body instanceof Blob;
  const response = await fetch(API + path, {
    method,
    headers: {
      "x-csrf-token": csrfToken,
      "content-type": isFile ? "application/octet-stream" : "application/json",
      ...(key && { "idempotency-key": key }),
    },
    body: isFile ? body : body && JSON.stringify(body),
  }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 401) setSession(null);
  // A proxy's error page means the same as no answer.
  const isOurs = response?.headers.get("content-type") === "application/problem+json";
  throw new Problem(response && isOurs ? await response.json() : { code: "offline", detail: "" });
}

export async function api<Answer = unknown>(
  method: string,
  path: string,
  body?: object,
  key?: string,
): Promise<Answer> {
  const response = await request(method, path, body, key);
  return response.status === 204 ? (undefined as Answer) : response.json();
}

/** Leaves out what is empty. */
export function withQuery(path: string, query: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
}
