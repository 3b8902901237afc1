// Whether `guichet serve` would start: its own code reads the settings and builds a desk, on an empty database.
import { once } from "node:events";
import { createServer } from "node:net";
import { serverSettings } from "../../app/server-settings.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { telemetrySettings } from "../serve/telemetry-settings.ts";
import { setting } from "../settings.ts";
import { databaseLocation, withDesk, withEmptyStore } from "../setup.ts";

export async function checkServer(): Promise<Check> {
  try {
    const { address } = serverSettings(setting, { isDemo: databaseLocation() === undefined });
    telemetrySettings();
    await withDesk(async () => {}, { isServer: true, openStore: withEmptyStore });
    return await checkAddress(address);
  } catch (error) {
    return failed(error, "guichet serve will not start until that is corrected. docs/desk.md lists the settings.");
  }
}

async function checkAddress({ host, port }: { host: string; port: number }): Promise<Check> {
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
