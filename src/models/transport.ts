// Requests to models. They use undici's `dispatch`, which takes less CPU than its `request` or `fetch` (docs/performance.md).
import { finished, Readable } from "node:stream";
import { APICallError } from "@ai-sdk/provider";
import type { Dispatcher } from "undici";
import { Body } from "./body.ts";

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  signal?: AbortSignal | null;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Body;
}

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

async function postWithUndici({ url, signal, ...options }: Post): Promise<Answer> {
  dispatcher ??= createDispatcher();
  const agent = await dispatcher;
  signal?.throwIfAborted();
  const { origin, pathname, search } = new URL(url);
  return new Promise((resolve, reject) => {
    agent.dispatch(
      { origin, path: pathname + search, method: "POST", ...options },
      handlerFor(resolve, reject, signal),
    );
  });
}

/** It calls `resolve` once the headers have come. After that, a failure is for the reader of the body. */
function handlerFor(
  resolve: (answer: Answer) => void,
  reject: (error: Error) => void,
  signal: Post["signal"],
): Dispatcher.DispatchHandler {
  let request: Dispatcher.DispatchController | undefined;
  const body = new Body((reason) => request?.abort(reason));
  const onAbort = () => fail(signal?.reason);
  function fail(error: Error): void {
    signal?.removeEventListener("abort", onAbort);
    reject(error);
    body.fail(error);
  }
  signal?.addEventListener("abort", onAbort);

  return {
    onRequestStart(controller) {
      request = controller;
      // While the connection was being made, there was no request to abort.
      if (signal?.aborted) controller.abort(signal.reason);
    },
    // Cookies are of no use here, and would end up in logged errors.
    onResponseStart(_, status, { "set-cookie": _cookies, ...headers }) {
      const isInterim = status < 200;
      if (!isInterim) resolve({ status, headers: headers as Record<string, string>, body });
    },
    onResponseData: (_, piece) => body.add(piece),
    onResponseEnd() {
      signal?.removeEventListener("abort", onAbort);
      body.end();
    },
    onResponseError: (_, error) => fail(error),
  };
}

async function postWithFetch({ url, ...options }: Post, ownFetch: typeof fetch): Promise<Answer> {
  const response = await ownFetch(url, { method: "POST", ...options });
  const source = response.body ? Readable.fromWeb(response.body) : Readable.from([]);
  const body = new Body(() => source.destroy());
  source.on("data", (piece) => body.add(piece));
  finished(source, (error) => (error ? body.fail(error) : body.end()));
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
}

/** `post` in the shape of `fetch`, for the AI SDK's providers. They only ever post JSON. */
export function boundedFetch(ownFetch?: typeof fetch): typeof fetch {
  return async (url, init = {}) => {
    const headers = Object.fromEntries(new Headers(init.headers));
    const answer = await post({ url: String(url), headers, body: String(init.body), signal: init.signal }, ownFetch);
    const stream = streamOf<Uint8Array>(answer, (emit) => answer.body.read(emit));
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
    cancel: () => answer.body.fail(new Error("the stream was cancelled")),
  });
}
