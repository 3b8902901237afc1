// Requests to models, over `node:http`, which takes far less CPU than `fetch`. Its global agents keep connections alive.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { Readable } from "node:stream";

interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  signal: AbortSignal | undefined;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Readable;
}

/** Keeps a broken server from filling the memory. A stream of 50,000 tokens, each in its own event, still fits. */
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;
const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/** Proxies and redirects are left to `fetch`. If `given`, that one carries everything. */
export async function post(sending: Post, given?: typeof fetch): Promise<Answer> {
  if (given || PROXY_VARIABLES.some((name) => process.env[name])) return postThrough(given ?? fetch, sending);
  const message = await send(sending);
  const status = message.statusCode ?? 0;
  if (status === 307 || status === 308) {
    message.destroy();
    return postThrough(fetch, sending);
  }
  // Only cookies come as a list.
  const { "set-cookie": _cookies, ...headers } = message.headers;
  return { status, headers: headers as Record<string, string>, body: message };
}

function send(sending: Post): Promise<IncomingMessage> {
  const { url, headers, body, signal } = sending;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let response: IncomingMessage | undefined;
    const request = (url.startsWith("https:") ? httpsRequest : httpRequest)(url, { method: "POST", headers });
    const abort = () => (response ?? request).destroy(signal?.reason);
    signal?.addEventListener("abort", abort);
    request.on("close", () => signal?.removeEventListener("abort", abort));
    request.on("response", (message) => {
      // Its reader hears of an error too, but may not be listening yet.
      response = message.on("error", () => {});
      resolve(message);
    });
    request.on("error", (error: NodeJS.ErrnoException) => {
      // The server closed an idle connection just as we took it up. Each try uses one up, so this ends.
      const wasStale = !response && request.reusedSocket && error.code === "ECONNRESET";
      if (wasStale) resolve(send(sending));
      else reject(error);
    });
    request.end(body);
  });
}

async function postThrough(carrier: typeof fetch, { url, ...init }: Post): Promise<Answer> {
  const { status, headers, body } = await carrier(url, { method: "POST", ...init });
  const chunks = body ? Readable.fromWeb(body) : Readable.from([]);
  return { status, headers: Object.fromEntries(headers), body: chunks.on("error", () => {}) };
}

/** Hands each piece over as it arrives. It fails if the body is cut short, is too large, or if `take` throws. */
export function readBody({ body }: Answer, take: (piece: Buffer) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    if (body.destroyed) throw body.errored;
    let bytes = 0;
    body.on("error", reject).on("end", resolve);
    body.on("data", (piece: Buffer) => {
      try {
        bytes += piece.length;
        if (bytes > MAX_ANSWER_BYTES) throw new RangeError(`the model's answer is over ${MAX_ANSWER_BYTES} bytes`);
        take(piece);
      } catch (error) {
        reject(error);
        body.destroy();
      }
    });
  });
}

export async function readText(answer: Answer): Promise<string> {
  const pieces: Buffer[] = [];
  await readBody(answer, (piece) => pieces.push(piece));
  return Buffer.concat(pieces).toString();
}

/** For the AI SDK's providers, which post JSON and want a `Response`. Its body has the same limit, whatever carries it. */
export function boundedFetch(given?: typeof fetch): typeof fetch {
  return async (url, init = {}) => {
    const { method, body, signal } = init;
    if (method !== "POST" || typeof body !== "string" || url instanceof Request) return (given ?? fetch)(url, init);
    const headers = Object.fromEntries(new Headers(init.headers));
    const sending = { url: String(url), headers, body, signal: signal ?? undefined };
    const answer = await post(sending, given).catch((cause) => {
      // They tell a network's failure by these words.
      throw given || signal?.aborted || cause instanceof TypeError ? cause : new TypeError("fetch failed", { cause });
    });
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
