// Installs and builds whatever is missing or outdated, so that `npm start` and `npm test` work in a fresh clone.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19))
  fail(`Guichet needs Node 20.19 or later, and this is ${process.version}`);

// The SQLite driver is native code, so another Node needs another install.
const wanted = `${createHash("sha256").update(readFileSync("package-lock.json")).digest("hex")} ${process.versions.modules}`;
const installed = "node_modules/.guichet-installed";
const built = "dist/.built";

if (!existsSync(installed) || readFileSync(installed, "utf8") !== wanted) {
  console.error("Installing dependencies. Where SQLite has to be compiled, this takes about two minutes.");
  // Only SQLite needs its install script, and the build goes on while that compiles.
  await run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
  await Promise.all([run("npm rebuild better-sqlite3", localHeaders()), run("npm run --silent build")]);
  writeFileSync(installed, wanted);
} else if (!existsSync(built) || newestIn("src", "web") > statSync(built).mtimeMs) {
  rmSync("dist", { recursive: true, force: true });
  await run("npm run --silent build");
}
writeFileSync(built, "");

/** Compiling against the headers beside the running Node needs no download. */
function localHeaders() {
  const prefix = dirname(dirname(process.execPath));
  return existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : {};
}

function newestIn(...folders) {
  const files = folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  return Math.max(...files.map((file) => statSync(file).mtimeMs));
}

async function run(command, env = {}) {
  const child = spawn(command, { shell: true, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  const [status] = await once(child, "close");
  if (status !== 0) fail(`"${command}" failed`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
