// A step's `when` and `unless`. They are data, so that a paused plan can go on in any process.
import { GuichetError } from "../errors.ts";
import { canonical, type Json } from "../json.ts";
import { type OutputOf, type PlanStep, pathOf, resolveLoosely } from "./plan.ts";

const ORDERINGS = {
  "<": (left: number, right: number) => left < right,
  "<=": (left: number, right: number) => left <= right,
  ">": (left: number, right: number) => left > right,
  ">=": (left: number, right: number) => left >= right,
};

export type Ordering = keyof typeof ORDERINGS;

export const OPERATORS = ["==", "!=", ...Object.keys(ORDERINGS)];

export function isCondition(condition: unknown): boolean {
  if (!Array.isArray(condition)) return typeof condition === "boolean" || pathOf(condition) !== undefined;
  return condition.length === 3 && OPERATORS.includes(condition[1]);
}

export function isDue({ when = true, unless = false }: PlanStep, outputOf: OutputOf): boolean {
  return holds(when, outputOf) && !holds(unless, outputOf);
}

function holds(condition: Json, outputOf: OutputOf): boolean {
  if (!Array.isArray(condition)) {
    const value = resolveLoosely(condition, outputOf);
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  }
  const [left, operator, right] = condition.map((part) => resolveLoosely(part, outputOf) ?? null);
  if (!isOrdering(operator)) {
    const areEqual = canonical(left) === canonical(right);
    return operator === "==" ? areEqual : !areEqual;
  }
  if (left === null || right === null) return false;
  // As text, "9.00" would be more than "10.00".
  if (typeof left !== "number" || typeof right !== "number")
    throw new GuichetError("bad_reference", `${operator} compares numbers, and one side is no number`);
  return ORDERINGS[operator](left, right);
}

function isOrdering(operator: unknown): operator is Ordering {
  return typeof operator === "string" && Object.hasOwn(ORDERINGS, operator);
}
