import type { Schemas } from "../../api-types.ts";
import { t, wordFor } from "../words/index.ts";
import type { Session } from "./types.ts";

/** Where the server is, with no slash at the end. A proxy may have put it under a path. */
export const SERVER = new URL(".", location.href).href.slice(0, -1);
export const API = `${SERVER}/v1/admin`;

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

/** The server's own words are English, and are quoted only when they say more than ours could. */
export function explain(error: unknown): string {
  if (!(error instanceof Problem)) return t.problems.internal;
  return wordFor(t.problems, error.code, t.common.refused(error.message));
}

let session: Session | null = null;
let sessionListener: (session: Session | null) => void = () => {};
/** The server's mark of the session and the account as they last were. */
let stamp: string | undefined;
let rereading: Promise<Session | null> | undefined;

export function onSession(listener: typeof sessionListener): void {
  sessionListener = listener;
}

export function setSession(next: Session | null): void {
  session = next;
  sessionListener(next);
}

/** Tabs share one cookie, so another tab may have changed the password, signed out, or signed in as someone else. */
export function rereadSession(): Promise<Session | null> {
  async function read(): Promise<Session | null> {
    const before = session;
    const response = await fetch(`${API}/session`).catch(() => undefined);
    // This tab has signed in or changed the password meanwhile, so the answer is already out of date.
    if (session !== before) return session;
    if (response?.status === 401) setSession(null);
    if (!response?.ok) return session;
    const present: Session = await response.json();
    // This tab never takes another account's token: what is typed in it would be sent under their name.
    if (session && session.id !== present.id) location.reload();
    else setSession(present);
    return session;
  }
  rereading ??= read().finally(() => {
    rereading = undefined;
  });
  return rereading;
}

/** A request that is sent again under the same `key` takes effect once. */
export async function request(method: string, path: string, body?: object, key?: string): Promise<Response> {
  const isFile = body instanceof Blob;
  const sendAs = (sender: Session | null) =>
    fetch(API + path, {
      method,
      headers: {
        "x-csrf-token": sender?.csrf_token ?? "",
        "content-type": isFile ? "application/octet-stream" : "application/json",
        ...(key && { "idempotency-key": key }),
      },
      body: isFile ? body : body && JSON.stringify(body),
    }).catch(() => undefined);

  const sender = session;
  let response = await sendAs(sender);
  // These refusals come before any effect, so sending again cannot do the same thing twice.
  if (isTooQuick(response)) {
    await new Promise((resolve) => setTimeout(resolve, 1_000));
    response = await sendAs(sender);
  }
  if (sender && (response?.status === 401 || response?.status === 403)) {
    const present = await rereadSession();
    const isRenewed = present?.id === sender.id && present.csrf_token !== sender.csrf_token;
    if (isRenewed) response = await sendAs(present);
  }
  if (response?.ok) {
    followStamp(response);
    return response;
  }
  // As the console starts, this is what has it show the sign-in page.
  if (response?.status === 401 && !session) setSession(null);
  // A proxy's error page means the same as no answer.
  const isOurs = response?.headers.get("content-type") === "application/problem+json";
  throw new Problem(response && isOurs ? await response.json() : { code: "offline", detail: "" });
}

/** Each action has the whole screen read again, so a few quick keystrokes can use up the account's requests for that second. */
function isTooQuick(response: Response | undefined): boolean {
  return response?.status === 429 && response.headers.get("retry-after") === "1";
}

/** This is how a new role or name reaches the screen with no reload. */
function followStamp({ headers }: Response): void {
  const before = stamp;
  stamp = headers.get("x-session-stamp") ?? stamp;
  if (before !== undefined && before !== stamp) rereadSession();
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
