// Stands between the connector and the platform. It knows no protocol, so it cannot tell a read from a change.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { Pool } from "undici";

export type Reply = { status: number; headers?: Record<string, string | string[] | undefined>; body: Buffer | string };

/** Decides what becomes of one request. `forward` has the platform act on it. With no reply, the connection is cut. */
export type Interceptor = (forward: () => Promise<Reply>, request: string) => Promise<Reply | undefined>;

/** These are about one connection, and are not passed on to the next. */
const HOP_HEADERS = ["host", "connection", "keep-alive", "transfer-encoding", "expect"];

export const PASS: Interceptor = (forward) => forward();

export type RunningProxy = Awaited<ReturnType<typeof startProxy>>;

export async function startProxy(target: string) {
  const { origin } = new URL(target);
  const platform = new Pool(origin);
  const server = createServer((request, response) => void relay(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");

  async function relay(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", url: path = "/" } = request;
    const sent = { method, path, headers: withoutHops(request.headers), body: await buffer(request) };
    async function forward(): Promise<Reply> {
      const { statusCode: status, headers, body } = await platform.request(sent);
      return { status, headers: withoutHops(headers), body: await buffer(body) };
    }
    proxy.requests++;
    // A query may hold a key, so it is left out of what a failure quotes.
    const reply = await proxy.intercept(forward, `${method} ${path.split("?")[0]}`);
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
  }

  const proxy = {
    /** The target, with the proxy's origin in place of its own. */
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${new URL(target).pathname.replace(/\/$/, "")}`,
    requests: 0,
    intercept: PASS,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await platform.destroy();
    },
  };
  return proxy;
}

function withoutHops<Value>(headers: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.includes(name)));
}
