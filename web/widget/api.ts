// The customer's routes, as docs/widget.md describes them.
import type { Answer, Route, Schemas, StreamEvent } from "../api-types.ts";

export type Attachment = Schemas["Attachment"];
export type Button = Schemas["Button"];
export type Message = Schemas["Message"];
export type OrderCard = Schemas["OrderCard"];
export type ProductCard = Schemas["ProductCard"];
export type RatingPrompt = Schemas["RatingPrompt"];
export type Row = Schemas["Row"];
export type Settings = Answer<"GET /v1/widget">;
export type Source = Schemas["Source"];
export type Summary = Schemas["CustomerConversation"];
export type View = Schemas["CustomerView"];

/** What the customer sends: a button, or a text with no choice. */
export type Said = Omit<Button, "choice"> & Partial<Pick<Button, "choice">>;

/** The server's own answer. Any other error means that it was not reached. */
export class Problem extends Error {
  readonly status: number;
  readonly code: string;

  constructor({ status, code, detail }: Schemas["Problem"]) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

export function isProblem(error: unknown, status: number): boolean {
  return error instanceof Problem && error.status === status;
}

export interface Call {
  token?: string;
  /** Makes it a POST. */
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Whether it goes on after the page is left. */
  keepalive?: boolean;
}

export async function request(url: string, { token, body, headers, signal, keepalive }: Call = {}): Promise<Response> {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { "content-type": "application/json" }),
      ...headers,
    },
    body: body && JSON.stringify(body),
    credentials: "omit",
    signal,
    keepalive,
  });
  if (response.ok) return response;
  throw errorFrom(response.status, response.headers.get("content-type"), await response.text());
}

/** Through `XMLHttpRequest`, since `fetch` does not tell how much of a body has left. */
export function upload(
  url: string,
  file: Blob,
  { token, signal }: Call,
  onProgress: (share: number) => void,
): Promise<Schemas["Upload"]> {
  return new Promise<XMLHttpRequest>((resolve, reject) => {
    signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open("POST", url);
    xhr.setRequestHeader("authorization", `Bearer ${token}`);
    xhr.setRequestHeader("content-type", "application/octet-stream");
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    xhr.onload = () => resolve(xhr);
    xhr.onloadend = () => reject(new Error("the upload was cut off"));
    signal?.addEventListener("abort", () => xhr.abort());
    xhr.send(file);
  }).then((xhr) => {
    if (xhr.status === 201) return JSON.parse(xhr.responseText);
    throw errorFrom(xhr.status, xhr.getResponseHeader("content-type"), xhr.responseText);
  });
}

function errorFrom(status: number, contentType: string | null, body: string): Error {
  return contentType?.includes("problem+json") ? new Problem(JSON.parse(body)) : new Error(`HTTP ${status}`);
}

export async function answerOf<Name extends Route>(response: Promise<Response>): Promise<Answer<Name>> {
  return (await response).json();
}

/** Server-sent events through `fetch`, since `EventSource` cannot send a token. Silence counts as a lost connection. */
export async function* eventsOf<Name extends Route>(
  url: string,
  call: Call,
  silenceMs: number,
): AsyncGenerator<StreamEvent<Name>> {
  const watchdog = new AbortController();
  const abort = () => watchdog.abort();
  call.signal?.addEventListener("abort", abort);
  let timer = setTimeout(abort, silenceMs);
  try {
    const headers = { ...call.headers, accept: "text/event-stream" };
    const response = await request(url, { ...call, headers, signal: watchdog.signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, silenceMs);
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop() ?? "";
      for (const block of blocks) {
        const [, event, data] = /^event: (\w+)\ndata: ([^\n]*)/.exec(block) ?? [];
        if (event && data) yield { event, data: JSON.parse(data) } as StreamEvent<Name>;
      }
    }
  } finally {
    clearTimeout(timer);
    call.signal?.removeEventListener("abort", abort);
  }
}
