// Requests to models. They use undici's `request`, which takes less CPU than its `fetch` (docs/performance.md).
import { Readable } from "node:stream";
import { APICallError } from "@ai-sdk/provider";
import type { Dispatcher } from "undici";

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal | null;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Readable;
}

/** Keeps a broken server from filling the memory. A stream of 50,000 tokens, each in its own event, still fits. */
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;

/** Made at the first request, so that a command which calls no model never loads undici. */
let dispatcher: Promise<Dispatcher> | undefined;

async function createDispatcher(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, interceptors } = await import("undici");
  // A proxy cannot reach a model that runs on this machine, so that is called directly whatever NO_PROXY lists.
  const listed = process.env.no_proxy ?? process.env.NO_PROXY ?? "";
  const noProxy = listed === "*" ? listed : `${listed},localhost,127.0.0.1,[::1]`;
  // The runtime has its own time limits, which a user may set above undici's five minutes.
  const agent = new EnvHttpProxyAgent({ noProxy, headersTimeout: 0, bodyTimeout: 0 });
  return agent.compose(interceptors.redirect({ maxRedirections: 20 }));
}

/** Sends the request, through the user's own `fetch` if there is one. A failure to connect is marked for a retry. */
export function post(request: Post, ownFetch?: typeof fetch): Promise<Answer> {
  return (ownFetch ? postWithFetch(request, ownFetch) : postWithUndici(request)).catch((cause) => {
    request.signal?.throwIfAborted();
    const message = `cannot reach the model's server (${cause.cause?.code ?? cause.code ?? cause.message})`;
    throw new APICallError({ message, cause, url: request.url, requestBodyValues: request.body, isRetryable: true });
  });
}

async function postWithUndici({ url, ...options }: Post): Promise<Answer> {
  dispatcher ??= createDispatcher();
  const { origin, pathname, search } = new URL(url);
  const response = await (await dispatcher).request({ origin, path: pathname + search, method: "POST", ...options });
  // Cookies are of no use here, and would end up in logged errors.
  const { "set-cookie": _cookies, ...headers } = response.headers;
  return { status: response.statusCode, headers: headers as Record<string, string>, body: response.body };
}

async function postWithFetch({ url, ...options }: Post, ownFetch: typeof fetch): Promise<Answer> {
  const { status, headers, body } = await ownFetch(url, { method: "POST", ...options });
  return { status, headers: Object.fromEntries(headers), body: body ? Readable.fromWeb(body) : Readable.from([]) };
}

/** Passes each piece to `take` as it arrives. If the body is too large or `take` throws, it hangs up and rejects. */
export async function readBody({ body }: Answer, take: (piece: Buffer) => void): Promise<void> {
  let bytes = 0;
  for await (const piece of body) {
    bytes += piece.length;
    if (bytes > MAX_ANSWER_BYTES) throw new RangeError(`the model's answer is over ${MAX_ANSWER_BYTES} bytes`);
    take(piece);
  }
}

export async function readText(answer: Answer): Promise<string> {
  const pieces: Buffer[] = [];
  await readBody(answer, (piece) => pieces.push(piece));
  return Buffer.concat(pieces).toString();
}

/** `post` in the shape of `fetch`, for the AI SDK's providers. They only ever post JSON. */
export function boundedFetch(ownFetch?: typeof fetch): typeof fetch {
  return async (url, init = {}) => {
    const headers = Object.fromEntries(new Headers(init.headers));
    const answer = await post({ url: String(url), headers, body: String(init.body), signal: init.signal }, ownFetch);
    const stream = streamOf<Uint8Array>(answer, (emit) => readBody(answer, emit));
    return new Response(stream, { status: answer.status, headers: answer.headers });
  };
}

/** A stream of what `read` makes of the answer. Cancelling it hangs up. */
export function streamOf<Part>(answer: Answer, read: (emit: (part: Part) => void) => Promise<void>) {
  return new ReadableStream<Part>({
    start(controller) {
      read((part) => controller.enqueue(part))
        .then(() => controller.close())
        .catch((error) => controller.error(error));
    },
    cancel: () => void answer.body.destroy(),
  });
}
