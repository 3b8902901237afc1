// Checks examples/billing as its user gets it: from each packed tarball, in a folder outside the repository.
// It needs a build, and TEST_POSTGRES. To save time, guichet's tarball is unpacked over the small install, and only
// the server's tests run on it. `--full` installs it with all its dependencies, and runs the explorer on it too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import ts from "typescript";

const EXAMPLE = "examples/billing";
const LINE_LIMIT = 200;
const BYTE_LIMIT = 10_000_000;

const { values: flags } = parseArgs({ options: { full: { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
assert(process.env.TEST_POSTGRES, "Set TEST_POSTGRES to a PostgreSQL server on which databases may be made.");

checkSource();
const scratch = mkdtempSync(join(tmpdir(), "guichet-billing-"));
try {
  const runtime = output(process.execPath, ["scripts/pack-runtime.mjs", "--pack-destination", scratch]);
  checkWeight(join(scratch, runtime));

  // At the same depth as in the repository, its package.json finds the tarball unchanged.
  const app = join(scratch, EXAMPLE);
  for (const path of ["package.json", "tsconfig.json", "src", "test"]) copy(EXAMPLE, app, path);
  install(app);
  checkExample(app, "guichet-runtime", ["server", "explore"]);

  const guichet = packGuichet();
  const installed = join(app, "node_modules/guichet-runtime");
  rmSync(installed, { recursive: true });
  if (flags.full) {
    install(app, `guichet-runtime@file:${guichet}`);
  } else {
    mkdirSync(installed);
    output("tar", ["-xzf", guichet, "-C", installed, "--strip-components=1"]);
  }
  checkExample(app, "guichet", flags.full ? ["server", "explore"] : ["server"]);
} finally {
  rmSync(scratch, { recursive: true });
}

function checkSource() {
  const files = filesIn(`${EXAMPLE}/src`).map((path) =>
    ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest),
  );
  const lines = files.reduce((sum, file) => sum + file.text.trimEnd().split("\n").length, 0);
  assert(lines < LINE_LIMIT, `The application has ${lines} lines, and must have fewer than ${LINE_LIMIT}.`);
  assert.deepEqual(files.flatMap(castsIn), [], "The application must need no cast.");
  console.log(`The application has ${lines} lines and no cast.`);
}

function castsIn(file) {
  // The parser collects @ts-ignore and @ts-expect-error in one field, and @ts-nocheck in another.
  const comments = [...(file.commentDirectives ?? []).map(({ range }) => range), file.checkJsDirective];
  const positions = comments.filter(Boolean).map(({ pos }) => pos);
  function visit(node) {
    const isAssertion = ts.isAssertionExpression(node) || ts.isNonNullExpression(node) || node.exclamationToken;
    if (isAssertion || node.kind === ts.SyntaxKind.AnyKeyword) positions.push(node.getStart(file));
    ts.forEachChild(node, visit);
  }
  visit(file);
  return positions.map((position) => `${file.fileName}:${file.getLineAndCharacterOfPosition(position).line + 1}`);
}

function checkWeight(tarball) {
  const folder = join(scratch, "alone");
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  install(folder, tarball);
  const modules = join(folder, "node_modules");
  const bytes = Number.parseInt(output("du", ["-sk", modules]), 10) * 1024;
  const size = `${(bytes / 1e6).toFixed(1)} MB`;
  assert(bytes < BYTE_LIMIT, `guichet-runtime takes ${size}, and must take less than ${BYTE_LIMIT / 1e6} MB.`);

  const native = filesIn(modules).filter((path) => /\.(node|gyp|so|dylib|dll|wasm)$/.test(path));
  assert.deepEqual(native, [], "guichet-runtime must bring no native code.");
  const packages = Object.entries(readJson(modules, ".package-lock.json").packages);
  const scripted = packages.filter(([, entry]) => entry.hasInstallScript).map(([path]) => basename(path));
  assert.deepEqual(scripted, [], "guichet-runtime must bring no install script.");
  console.log(
    `guichet-runtime installs ${packages.length} packages in ${size}, with no native code or install script.`,
  );
}

/** The repository's lock file picks the versions, so they are fixed and npm has them in its cache. npm drops the rest. */
function install(folder, ...packages) {
  copy(".", folder, "package-lock.json");
  output("npm", ["install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", ...packages], folder);

  // Compiling SQLite again would take two minutes.
  const driver = "node_modules/better-sqlite3";
  if (!existsSync(join(folder, driver))) return;
  assert.equal(readJson(folder, driver, "package.json").version, readJson(driver, "package.json").version);
  copy(".", folder, `${driver}/build/Release/better_sqlite3.node`);
}

/** Packs a copy with no `prepare`, which would build again. npm 10 runs it even with --ignore-scripts. */
function packGuichet() {
  const folder = join(scratch, "guichet");
  const manifest = readJson("package.json");
  for (const path of [...manifest.files, "README.md", "LICENSE"]) copy(".", folder, path);
  delete manifest.scripts.prepare;
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return join(folder, output("npm", ["pack", "--loglevel=error"], folder));
}

function checkExample(app, name, tests) {
  assert.equal(readJson(app, "node_modules/guichet-runtime/package.json").name, name);
  const node = (args, env) =>
    execFileSync(process.execPath, args, { cwd: app, stdio: "inherit", env: { ...process.env, ...env } });
  node(["node_modules/typescript/bin/tsc", "--strict"]);
  for (const [database, TEST_POSTGRES] of Object.entries({ SQLite: "", PostgreSQL: process.env.TEST_POSTGRES })) {
    console.log(`\n${EXAMPLE} on ${name} and ${database}`);
    for (const test of tests) node(["--test-reporter=spec", `dist/test/${test}.test.js`], { TEST_POSTGRES });
  }
}

function output(command, args, cwd) {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function copy(from, to, path) {
  cpSync(join(from, path), join(to, path), { recursive: true });
}

function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}
