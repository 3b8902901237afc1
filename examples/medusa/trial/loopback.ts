import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

type Handler = (request: IncomingMessage, body: string, response: ServerResponse) => Promise<void>;

export async function listen(handle?: Handler) {
  const server = createServer(async (request, response) => {
    try {
      await handle?.(request, await text(request), response);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { port, url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

export async function freePort(): Promise<number> {
  const { port, close } = await listen();
  close();
  return port;
}

/** Sends JSON and returns JSON. It throws unless the answer is a success. */
export async function send<Answer>(url: string, headers: Record<string, string>, body?: object): Promise<Answer> {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...headers },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Answer;
}

/** Repeats a check until it passes. After two minutes, its last failure stands. */
export async function eventually<Result>(check: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + 120_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}
