import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Desk } from "../desk/desk.ts";
import { GuichetError } from "../runtime/index.ts";
import { Admission } from "./admission.ts";
import { createApp } from "./app.ts";
import type { ServerOptions } from "./context.ts";
import { Load } from "./load.ts";

/** Longer than the usual proxies keep an idle connection, or they would send requests down one that is closing. */
const KEEP_ALIVE_MS = 75_000;
/** More than the requests and feeds that are admitted, so that whoever is refused can still be told. */
const MAX_CONNECTIONS = 20_000;
/** A request is refused sooner than a command, since its client is waiting and can try again. */
const LOCK_WAIT_MS = 8_000;
/** Platforms kill a process 10 s after they ask it to stop. */
const INTERRUPT_AFTER_MS = 6_000;
const GIVE_UP_AFTER_MS = 8_000;

export interface Server {
  origin: string;
  /** Takes no new requests, and gives the work under way 8 s to end. Returns whether all of it did. */
  stop(): Promise<boolean>;
}

export async function startServer(
  options: ServerOptions,
  { host, port }: { host: string; port: number },
): Promise<Server> {
  const { desk, log } = options;
  const load = new Load(options.capacity);
  const { slowClientMs } = load.capacity;
  await desk.settings.refresh();
  const admission = new Admission({
    firstRead: () => desk.settings.refresh(),
    isDatabaseBehind: () => desk.store.database.isBehind?.() ?? false,
  });
  const app = await createApp({ ...options, load, admission });
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, headersTimeout: slowClientMs, connectionsCheckingInterval: slowClientMs / 5 },
    getRequestListener(app.fetch),
  );
  server.maxConnections = MAX_CONNECTIONS;
  server.on("connection", () => admission.noteConnection());
  for (const module of desk.modules) await module.start?.(desk);
  desk.store.database.limitLockWait?.(LOCK_WAIT_MS);
  await once(server.listen({ port, host, backlog: load.capacity.turns }), "listening").catch((cause: Error) => {
    throw new GuichetError("bad_setting", `cannot listen on ${host}:${port}: ${cause.message}`, { cause });
  });

  const stopJobs = desk.outbox.serve((err) => log.error({ err }, "the outbox failed"));
  const stopModules = serveModules(desk);
  const address = server.address();
  return {
    origin: `http://${host.includes(":") ? `[${host}]` : host}:${typeof address === "object" ? address?.port : port}`,
    async stop() {
      const interruption = setTimeout(() => load.interrupt(), INTERRUPT_AFTER_MS);
      const idle = setInterval(() => server.closeIdleConnections(), 50);
      const closing = Promise.allSettled([once(server.close(), "close"), load.close(), stopJobs(), stopModules()]);
      // The last requests may have started a first attempt at a task.
      const ended = closing.then(() => desk.outbox.idle());
      const isDrained = await Promise.race([ended.then(() => true), sleep(GIVE_UP_AFTER_MS, false, { ref: false })]);
      clearTimeout(interruption);
      clearInterval(idle);
      server.closeAllConnections();
      return isDrained;
    },
  };
}

/** Returns how to stop them. */
function serveModules(desk: Desk): () => Promise<void> {
  const stopping = new AbortController();
  const running = desk.modules.map((module) =>
    module
      .serve?.(desk, stopping.signal)
      .catch((error) => desk.onError(error, { conversation: "", source: module.name })),
  );
  return async () => {
    stopping.abort();
    await Promise.all(running);
  };
}
