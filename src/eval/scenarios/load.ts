import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { GuichetError } from "../../runtime/index.ts";
import { readText } from "../files.ts";
import { inLanguage, languagesOf, type Path } from "./languages.ts";
import { type Scenario, type Variant, variantSchema } from "./schema.ts";

const MAX_FILE_MB = 1;
const MAX_SCENARIOS = 1_000;
const MAX_ALIASES = 1_000;

const shipped = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const BUILT_IN = { shop: shipped("scenarios/shop.json"), help: shipped("demo/help"), date: "2026-03-16" };

export function builtIn(
  ...sets: ("grid" | "reworded" | "refunds" | "returns" | "help" | "tickets" | "guards")[]
): Scenario[] {
  return loadScenarios(sets.map((set) => shipped(`scenarios/${set}.yaml`)));
}

/** From files, and from the YAML files in folders. */
export function loadScenarios(paths: readonly string[]): Scenario[] {
  const scenarios = paths.flatMap(filesAt).flatMap(readScenarios);
  if (scenarios.length > MAX_SCENARIOS)
    throw new GuichetError("too_large", `there are ${scenarios.length} scenarios; the limit is ${MAX_SCENARIOS}`);
  const files = new Map<string, string>();
  for (const { name, file } of scenarios) {
    if (files.has(name))
      throw new GuichetError("bad_input", `${file}: the name ${name} is taken, in ${files.get(name)}`);
    files.set(name, file);
  }
  return scenarios;
}

function filesAt(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  const files = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((file) => /\.ya?ml$/i.test(file));
  if (files.length === 0) throw new GuichetError("bad_input", `there is no .yaml file in ${path}`);
  return files.sort().map((file) => join(path, file));
}

function readScenarios(file: string): Scenario[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file, MAX_FILE_MB), { lineCounter, merge: true, logLevel: "silent" });
  const content = contentOf(document, file);

  return (Array.isArray(content) ? content : [content]).map((written: unknown, index) => {
    function fail(path: Path, problem: string): never {
      const line = lineCounter.linePos(offsetOf(document, Array.isArray(content) ? [index, ...path] : path)).line;
      throw new GuichetError("bad_input", `${file}, line ${line}: ${path.join(".") || "the scenario"}: ${problem}`);
    }
    function variantIn(language: string): Variant {
      const result = variantSchema.safeParse(inLanguage(written, language, fail), { reportInput: true });
      if (!result.success) return fail(...explain(result.error.issues));
      const { shop, help, extensions = [], ...rest } = result.data;
      const beside = (key: string, path: string) => {
        const found = resolve(dirname(file), path);
        return existsSync(found) ? found : fail([key], `there is nothing at ${found}`);
      };
      return {
        language,
        ...(shop === undefined ? BUILT_IN : { shop: typeof shop === "string" ? beside("shop", shop) : shop }),
        ...(help !== undefined && { help: beside("help", help) }),
        extensions: extensions.map((path) => beside("extensions", path)),
        ...rest,
      };
    }

    const variants = languagesOf(written, fail).map(variantIn);
    const { name = "", about = "" } = variants.at(-1) ?? {};
    return { name, about, file, variants };
  });
}

function contentOf(document: Document, file: string): unknown {
  try {
    const [error] = document.errors;
    if (error) throw error;
    const content: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    if (Object.keys(content ?? {}).length === 0) throw new Error("it holds no scenario");
    return content;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message.split("\n")[0]?.replace(/:$/, "") : cause;
    throw new GuichetError("bad_input", `${file}: ${reason}`, { cause });
  }
}

/** A misspelt key explains the other problems, so it comes first. Of a union's branches, the nearest is blamed. */
function explain(issues: readonly z.core.$ZodIssue[]): [Path, string] {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) return [[], "it is not valid"];
  if (issue.code === "unrecognized_keys") return [[...issue.path, issue.keys[0] ?? ""], "there is no such key"];
  if (issue.code === "invalid_union" && typeof issue.input === "object") {
    const sameShape = issue.errors.filter((it) => it.every((one) => one.path.length > 0 || "keys" in one));
    const [nearest] = sameShape.sort((a, b) => a.length - b.length);
    const [path, problem] = nearest ? explain(nearest) : [[], issue.message];
    return [[...issue.path, ...path], problem];
  }
  if (issue.input === undefined) return [issue.path, "it is missing"];
  const quoted = typeof issue.input === "object" ? "" : `it cannot be ${JSON.stringify(issue.input).slice(0, 80)}: `;
  return [issue.path, quoted + issue.message];
}

/** Where the deepest node on the path starts. */
function offsetOf(document: Document, path: Path): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}
