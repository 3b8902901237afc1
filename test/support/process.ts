import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { ROOT } from "./command.ts";
import { scratchFolder } from "./database.ts";

/** The built `guichet serve`, once it listens. `logged` gives all that it has written to standard error. */
export async function serveProcess(settings = {}, folder = scratchFolder()) {
  const child = spawn(process.execPath, [`${ROOT}dist/cli/main.js`, "serve"], {
    cwd: folder,
    env: { PORT: "0", GUICHET_CACHE: process.env.GUICHET_CACHE, ...settings },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  let [printed, logged] = ["", ""];
  child.stderr.on("data", (chunk) => {
    logged += chunk;
  });
  for await (const chunk of child.stdout) {
    printed += chunk;
    if (printed.includes("Model")) break;
  }
  const origin = /http:\S+/.exec(printed)?.[0];
  if (!origin) throw new Error(`the server did not start: ${await closed.then(() => logged)}`);
  /** Sends SIGTERM, and gives the exit code and signal. */
  const stop = () => child.kill("SIGTERM") && closed;
  return { folder, child, printed, origin, stop, logged: () => logged };
}
