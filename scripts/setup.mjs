// Installs and builds whatever is missing or outdated, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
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
  // The meaning model's runtime would otherwise download its libraries for graphics cards.
  run("npm ci --include=dev --no-audit --no-fund", { ONNXRUNTIME_NODE_INSTALL: "skip", ...localHeaders() });
  writeFileSync(installed, wanted);
} else if (!existsSync(built) || newestIn("src", "web") > statSync(built).mtimeMs) {
  rmSync("dist", { recursive: true, force: true });
  run("npm run --silent build");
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

function run(command, env = {}) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) fail(`"${command}" failed`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
