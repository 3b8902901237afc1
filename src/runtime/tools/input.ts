import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { GuichetError } from "../errors.ts";
import { isRecord } from "../json.ts";

/** A schema from zod 4, or from any library that implements Standard Schema and Standard JSON Schema. */
export type Schema<Args = unknown, Parsed = Args> = StandardSchemaV1<Args, Parsed> & StandardJSONSchemaV1<Args, Parsed>;

export type JsonSchema = Record<string, unknown>;

const MAX_PROBLEMS_TOLD = 5;

/** Converting is slow, and one schema may serve many tools. It is kept as text, so that each gets a copy of its own. */
const converted = new WeakMap<Schema, string>();

/** Objects are closed, so that a model is told what the door will enforce. */
export function toJsonSchema(schema: Schema, what: string): JsonSchema {
  const text = converted.get(schema) ?? convert(schema, what);
  converted.set(schema, text);
  return JSON.parse(text, (key, node: unknown) => {
    // zod spells out the safe range of every integer, which tells a model nothing and costs tokens.
    if ((key === "minimum" || key === "maximum") && Math.abs(Number(node)) === Number.MAX_SAFE_INTEGER)
      return undefined;
    const isOpen = isRecord(node) && node.type === "object" && "properties" in node;
    return isOpen ? { additionalProperties: false, ...node } : node;
  });
}

function convert(schema: Schema, what: string): string {
  const { $schema: _dialect, ...json } = schema["~standard"].jsonSchema.input({ target: "draft-07" });
  if (json.type !== "object") throw new GuichetError("bad_definition", `${what} must be an object`);
  return JSON.stringify(json);
}

/** Unknown keys are an error even where the schema's library would drop them in silence. */
export async function parseStrictly(
  { schema, parameters }: { schema: Schema; parameters: JsonSchema },
  args: unknown,
): Promise<{ input: unknown } | { problem: string }> {
  const problems = unknownKeys(parameters, args, "", parameters).map((path) => `${path}: unknown argument`);
  const result = await schema["~standard"].validate(args);
  if (!result.issues && problems.length === 0) return { input: result.value };
  for (const { path = [], message } of result.issues ?? []) {
    const where = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
    problems.push(where ? `${where}: ${message}` : message);
  }
  return { problem: problems.slice(0, MAX_PROBLEMS_TOLD).join("; ") };
}

function unknownKeys(node: unknown, value: unknown, path: string, root: JsonSchema): string[] {
  if (!isRecord(node) || typeof value !== "object" || value === null) return [];
  if (typeof node.$ref === "string") return unknownKeys(resolve(node.$ref, root), value, path, root);

  const branches = node.anyOf ?? node.oneOf ?? node.allOf;
  if (Array.isArray(branches)) {
    const kind = Array.isArray(value) ? "array" : "object";
    const fitting = branches.filter((branch) => isRecord(branch) && (branch.type ?? kind) === kind);
    const verdicts = fitting.map((branch) => unknownKeys(branch, value, path, root));
    return verdicts.sort((a, b) => a.length - b.length)[0] ?? [];
  }

  const known = isRecord(node.properties) ? node.properties : {};
  return Object.entries(value).flatMap(([key, child]) => {
    const childPath = path ? `${path}.${key}` : key;
    if (Array.isArray(value)) return unknownKeys(node.items, child, childPath, root);
    if (Object.hasOwn(known, key)) return unknownKeys(known[key], child, childPath, root);
    if (node.additionalProperties === false) return [childPath];
    return unknownKeys(node.additionalProperties, child, childPath, root);
  });
}

function resolve(reference: string, root: JsonSchema): unknown {
  const steps = reference.split("/").slice(1);
  return steps.reduce<unknown>((node, step) => (isRecord(node) ? node[step] : undefined), root);
}
