// A plan as data: calls, and references to the results of earlier ones.
import { GuichetError } from "../errors.ts";
import { isRecord, type Json } from "../json.ts";

/** Anywhere in `args`, `each`, `when` and `unless`, `{ "$ref": "step.field.0" }` stands for that part of that step's output. */
export type PlanStep = {
  id: string;
  tool: string;
  args?: Json;
  after?: string[];
  /** A list. The tool is called for each of its items, which is `$item` in a reference, and the outputs make a list. */
  each?: Json;
  /** With `each`: an item whose call fails is left out, and does not fail the step. */
  skipFailed?: boolean;
  /** A reference, or `[left, operator, right]`. With `each`, they are tried for each item. */
  when?: Json;
  unless?: Json;
};

declare const GIVES: unique symbol;

/** `output` is what the report should gather: any JSON, with references in it. */
export type Plan<Output = unknown> = { steps: PlanStep[]; output?: Json; readonly [GIVES]?: Output };

export const ITEM = "$item";

export type OutputOf = (step: string) => Json | undefined;

export function pathOf(value: unknown): string[] | undefined {
  return isRecord(value) && typeof value.$ref === "string" && Object.keys(value).length === 1
    ? value.$ref.split(".")
    : undefined;
}

/** The ids of the steps that a value refers to, with `$item` if it does. */
export function referencesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return pathOf(value)?.slice(0, 1) ?? Object.values(value).flatMap(referencesIn);
}

/** Throws `bad_reference` if one of the references leads nowhere. */
export function resolve(value: Json, outputOf: OutputOf): Json {
  return replaced(value, (path) => {
    const found = lookUp(path, outputOf);
    if (found === undefined) throw new GuichetError("bad_reference", `${path[0]} gave no ${path.slice(1).join(".")}`);
    return found;
  });
}

/** A reference that leads nowhere becomes undefined. */
export function resolveLoosely(value: Json, outputOf: OutputOf): unknown {
  return replaced(value, (path) => lookUp(path, outputOf));
}

export function badPlan(problem: string): GuichetError {
  return new GuichetError("bad_plan", `The plan was refused: ${problem}.`);
}

type Filled<Leaf> = Json | Leaf | Filled<Leaf>[] | { [key: string]: Filled<Leaf> };

/** Outputs are put in as they are and never searched again, so one cannot smuggle in a reference. */
function replaced<Leaf>(value: Json, find: (path: string[]) => Leaf): Filled<Leaf> {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replaced(item, find));
  const path = pathOf(value);
  if (path) return find(path);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, replaced(part, find)]));
}

function lookUp([step = "", ...fields]: string[], outputOf: OutputOf): Json | undefined {
  return fields.reduce<Json | undefined>(
    (value, field) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, field)
        ? Reflect.get(value, field)
        : undefined,
    outputOf(step),
  );
}
