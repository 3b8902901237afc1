// Keeps the promise that a program written against a release keeps working. Run it after a build.
// It compares the package with the snapshots in test/surface/ and with docs/reference.md.
// `--update` records what is new. It records what is gone or changed only with `--force`, which is for unreleased work.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { compareShapes } from "./surface/compare.mjs";
import { declarationShapes } from "./surface/declarations.mjs";
import { writeShapes } from "./surface/lines.mjs";
import { commands, openApiDocument, routes, settings, tools } from "./surface/product.mjs";
import { referencePage } from "./surface/reference.mjs";
import { routeShapes } from "./surface/routes.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { update, force } = parseArgs({ options: { update: { type: "boolean" }, force: { type: "boolean" } } }).values;

const document = await openApiDocument();
const product = { commands: commands(), routes: routes(document), tools: tools() };
const checks = [
  checkNames("test/surface.txt"),
  checkShapes("test/surface/declarations.txt", declarationShapes(process.cwd())),
  checkShapes("test/surface/routes.txt", routeShapes(document)),
  checkPage("docs/reference.md", referencePage(product)),
];

for (const { file, text, broken, added } of checks) {
  const isRecorded = update && (force || broken.length === 0);
  if (isRecorded) writeFileSync(file, text);
  else if (broken.length + added.length > 0) process.exitCode = 1;
  report(`${file}: programs may depend on what these changes take away`, broken);
  report(`${file}: ${isRecorded ? "recorded" : "to be recorded with --update, and then kept for good"}`, added);
}
if (!process.exitCode) console.log("The snapshots match the package.");

function checkNames(file) {
  const present = new Set([
    ...product.commands.flatMap(({ name, options }) =>
      [name, ...options.map(({ long }) => `${name} ${long}`)].map((it) => `command ${it}`),
    ),
    ...product.tools.flatMap(({ name, fields }) => [
      `tool ${name}`,
      ...fields.map((field) => `tool ${name} ${field.name}`),
    ]),
    ...settings().map((key) => `setting ${key}`),
  ]);
  const recorded = new Set(readFileSync(file, "utf8").split("\n").filter(Boolean));
  return {
    file,
    text: `${[...present].sort().join("\n")}\n`,
    broken: [...recorded].filter((name) => !present.has(name)).map((name) => `Gone: ${name}`),
    added: [...present].filter((name) => !recorded.has(name)).map((name) => `New: ${name}`),
  };
}

function checkShapes(file, shapes) {
  return { file, text: writeShapes(shapes), ...compareShapes(readFileSync(file, "utf8"), shapes) };
}

function checkPage(file, text) {
  const isCurrent = readFileSync(file, "utf8") === text;
  return { file, text, broken: [], added: isCurrent ? [] : ["The page's new text"] };
}

function report(title, lines) {
  if (lines.length > 0) console.log([title, ...lines].join("\n  "));
}
