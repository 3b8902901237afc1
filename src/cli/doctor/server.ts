// Whether `guichet serve` would start: its own code reads the settings and builds a desk, on an empty database.
import { once } from "node:events";
import { createServer } from "node:net";
import { openDeskStore } from "../../db/store.ts";
import type { DeskStore } from "../../desk/store.ts";
import { serverSettings } from "../serve/settings.ts";
import { withDesk } from "../setup.ts";
import { failed, ok, type Verdict, warning } from "./checks.ts";

export async function checkServer(): Promise<Verdict> {
  try {
    const { address, deskOptions } = await serverSettings();
    await withDesk(async () => {}, { ...deskOptions, openStore: withEmptyStore });
    return await checkAddress(address);
  } catch (error) {
    return failed(error, "guichet serve will not start until that is corrected. docs/desk.md lists the settings.");
  }
}

async function withEmptyStore<T>(work: (store: DeskStore) => Promise<T>): Promise<T> {
  const store = await openDeskStore(":memory:");
  return work(store).finally(() => store.close());
}

async function checkAddress({ host, port }: { host: string; port: number }): Promise<Verdict> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen({ host, port }), "listening");
    return ok(`can listen on ${host}:${port}`);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE")
      return warning(`${host}:${port} is in use`, "Unless that is guichet serve itself, set another PORT.");
    return failed(`cannot listen on ${host}:${port}: ${message}`, "Correct HOST or PORT.");
  } finally {
    server.close();
  }
}
