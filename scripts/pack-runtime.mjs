// Packs the runtime alone as guichet-runtime-VERSION.tgz: what its entry points reach in dist/, and nothing else.
// Like `npm pack`, it takes `--pack-destination FOLDER` and prints the tarball's name.
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import ts from "typescript";

const NAME = "guichet-runtime";
const ENTRY_POINTS = [".", "./testing", "./sql", "./ui"];
// The declarations of @ai-sdk/provider import these types, and it does not install them.
const MISSING_TYPES = { "@types/json-schema": "^7.0.15" };

const { values } = parseArgs({ options: { "pack-destination": { type: "string", default: "." } } });
const destination = resolve(values["pack-destination"]);
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const guichet = JSON.parse(readFileSync("package.json", "utf8"));
const exports = Object.fromEntries(ENTRY_POINTS.map((entry) => [entry, guichet.exports[entry]]));
const { files, dependencies } = reachedFrom(Object.values(exports).flatMap(Object.values));
const manifest = {
  name: NAME,
  version: guichet.version,
  description: "An agent runtime for actions that need consent and approval. The model proposes; code decides.",
  keywords: ["agent", "llm", "guardrails", "human-in-the-loop"],
  license: guichet.license,
  type: guichet.type,
  engines: guichet.engines,
  exports: { ...exports, "./package.json": "./package.json" },
  dependencies: { ...dependencies, ...MISSING_TYPES },
};

const folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
try {
  for (const file of files) {
    mkdirSync(join(folder, dirname(file)), { recursive: true });
    // The tests that `testFor` writes must import the package that their user has.
    writeFileSync(join(folder, file), readFileSync(file, "utf8").replaceAll("guichet/testing", `${NAME}/testing`));
  }
  cpSync("LICENSE", join(folder, "LICENSE"));
  cpSync("packages/runtime/README.md", join(folder, "README.md"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  const tarball = execSync("npm pack --loglevel=error", { cwd: folder, encoding: "utf8" }).trim();
  cpSync(join(folder, tarball), join(destination, tarball));
  console.log(tarball);
} finally {
  rmSync(folder, { recursive: true });
}

/** Follows imports from JavaScript to JavaScript, and from declarations to declarations. */
function reachedFrom(entryFiles) {
  const files = new Set(entryFiles.map((file) => join(file)));
  const dependencies = {};
  for (const file of files) {
    const extension = file.endsWith(".d.ts") ? ".d.ts" : ".js";
    for (const { fileName: imported } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      if (imported.startsWith(".")) {
        files.add(join(dirname(file), imported.replace(/\.[jt]s$/, extension)));
        continue;
      }
      const [name] = imported.match(/^(@[^/]+\/)?[^/]+/);
      dependencies[name] = guichet.dependencies[name];
      if (!dependencies[name]) throw new Error(`${file} imports ${imported}, which is not among the dependencies`);
    }
  }
  return { files, dependencies };
}
