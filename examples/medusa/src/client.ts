// Calls Medusa's admin API, and says what a failure means for the change that was sent.
import { PlatformError } from "guichet/desk";

export interface Connection {
  url: string;
  /** A secret API key, from Settings in Medusa's admin. */
  key: string;
}

export type Query = Record<string, string | number | string[] | null | undefined>;
export type Client = ReturnType<typeof createClient>;

const TIMEOUT_MS = 30_000;
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

export function createClient({ url, key }: Connection) {
  async function call<Answer>(method: string, path: string, body?: object, stop?: AbortSignal): Promise<Answer> {
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(`${url.replace(/\/$/, "")}/admin/${path}`, {
      method,
      headers: { authorization: `Basic ${key}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      redirect: "manual",
      signal: stop ? AbortSignal.any([stop, timeout]) : timeout,
    }).catch((error) => {
      const code = error.cause?.code;
      throw NEVER_CONNECTED.includes(code) ? new PlatformError("not_run", `cannot reach Medusa: ${code}`) : error;
    });
    if (!response.ok) throw await failureOf(response);
    return (await response.json()) as Answer;
  }

  return {
    get: <Answer>(path: string, query: Query = {}, stop?: AbortSignal) =>
      call<Answer>("GET", `${path}?${encode(query)}`, undefined, stop),
    post: <Answer>(path: string, body: object = {}) => call<Answer>("POST", path, body),
    delete: (path: string) => call("DELETE", path),
  };
}

async function failureOf(response: Response): Promise<Error> {
  const { status } = response;
  const { type, message } = (await response.json().catch(() => ({}))) as { type?: string; message?: string };
  const text = `Medusa answered ${status}: ${message ?? response.statusText}`;
  if (status === 429) return new PlatformError("not_run", text);
  if (status === 401 || status === 403) return new PlatformError("refused", `${text}. Check its secret API key`);
  // Even a 400 can come after money has moved, since Medusa undoes a failed workflow's records and not its refund.
  if (type) return new PlatformError("unclear", text);
  // This is the page of a proxy in front of Medusa, which may still be at work.
  return new Error(text);
}

function encode(query: Query): URLSearchParams {
  const encoded = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (Array.isArray(value)) for (const each of value) encoded.append(`${name}[]`, each);
    else if (value != null) encoded.append(name, `${value}`);
  }
  return encoded;
}
