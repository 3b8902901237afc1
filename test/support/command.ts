import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "./database.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs Node on these arguments with none of this process's settings. */
export async function node(args, { cwd = ROOT, env = {}, input = "" } = {}) {
  const { PATH, GUICHET_CACHE } = process.env;
  const child = spawn(process.execPath, args, { cwd, env: { PATH, GUICHET_CACHE, ...env } });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { code, stdout, stderr };
}

/** The built `guichet` command, in an empty folder of its own. */
export function commandInFolder() {
  const folder = scratchFolder();
  const guichet = (args, options) => node([`${ROOT}dist/cli/main.js`, ...args], { cwd: folder, ...options });
  const json = async (args, options) => JSON.parse((await guichet([...args, "--json"], options)).stdout);
  return { folder, guichet, json };
}
