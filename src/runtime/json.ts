export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** The type of a value once the journal has held it: a `Date` is then a string. */
export type AsJson<Value> = Value extends { toJSON(): infer Stored }
  ? Stored
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy as the journal would give it back. Throws on what JSON cannot hold, rather than turning it into null. */
export function toJson(value: unknown, key = ""): Json {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value || 0;
  if (value === undefined || value === null) return null;
  if (typeof value !== "object" || value instanceof Map || value instanceof Set) {
    throw new TypeError(`JSON cannot hold the value${key && ` of "${key}"`}`);
  }
  const toJSON: unknown = Reflect.get(value, "toJSON");
  if (typeof toJSON === "function") return toJson(toJSON.call(value), key);
  if (Array.isArray(value)) return Array.from(value, (item) => toJson(item, key));

  let copy: { [key: string]: Json } = {};
  for (const [name, field] of Object.entries(value)) {
    if (field === undefined) continue;
    // Assigning to that name would set the prototype.
    if (name === "__proto__") copy = { ...copy, [name]: toJson(field, name) };
    else copy[name] = toJson(field, name);
  }
  return copy;
}

/** The same text for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  return `{${names.sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}

export function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(child, levels - 1));
}
