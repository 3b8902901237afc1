// Reading a setting's JSON Schema: which control it calls for, and what its parts are.

/** As much of JSON Schema as the settings use. */
export interface Schema {
  type?: string;
  default?: unknown;
  anyOf?: Schema[];
  enum?: string[];
  format?: string;
  minimum?: number;
  maxLength?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | false;
}

export type Kind =
  | "switch"
  | "amount"
  | "integer"
  | "number"
  | "text"
  | "localText"
  | "choice"
  | "choices"
  | "lines"
  | "list"
  | "map"
  | "section"
  | "hours";

/** Where a schema does not say enough. */
const SPECIAL: Record<string, Kind> = { hours: "hours", "drafts.channels": "choices" };

/** Undefined if the console has no control for it. */
export function kindOf(path: string, whole: Schema): Kind | undefined {
  const { type, anyOf = [], enum: options, items, properties } = withoutNull(whole);
  if (SPECIAL[path]) return SPECIAL[path];
  if (anyOf.some((it) => it.type === "number")) return "amount";
  if (anyOf.map((it) => it.type).join() === "string,object") return "localText";
  if (type === "boolean") return "switch";
  if (type === "integer" || type === "number") return type;
  if (type === "string") return options ? "choice" : "text";
  if (type === "object") return properties ? "section" : "map";
  if (type !== "array" || !items) return undefined;
  if (items.enum) return "choices";
  return items.type === "string" && items.format !== "date" ? "lines" : "list";
}

export function takesNull({ anyOf = [] }: Schema): boolean {
  return anyOf.some(({ type }) => type === "null");
}

export function withoutNull(schema: Schema): Schema {
  return (takesNull(schema) && schema.anyOf?.find(({ type }) => type !== "null")) || schema;
}

/** The schema of a section's property, a map's entry or a list's item. */
export function partOf(whole: Schema, key: string | number): Schema {
  const { properties, additionalProperties, items } = withoutNull(whole);
  return properties?.[key] ?? items ?? (additionalProperties || {});
}

/** What applies when `given` is written. Null switches a setting off, unless it has a meaning of its own. */
export function orDefault(given: unknown, schema: Schema): unknown {
  const isUnset = given === undefined || (given === null && !takesNull(schema));
  return isUnset ? schema.default : given;
}

/** The parts of a section or a map. The file may give a map as a list of its keys. */
export function partsIn(value: unknown): Record<string, unknown> {
  return Array.isArray(value) ? Object.fromEntries(value.map((key) => [key, null])) : Object(value);
}

export function itemsIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The order of an object's keys does not count. */
export function isSame(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => one.localeCompare(other)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** Under its own path, or under one with `*` for the name or number that is its last part, or just before that. */
export function lookUp<Words>(catalogue: Record<string, Words>, path: string): Words | undefined {
  return catalogue[path] ?? catalogue[path.replace(/[^.]+(?=\.[^.]+$)/, "*")] ?? catalogue[path.replace(/[^.]+$/, "*")];
}
