import type { Dialect } from "../database.ts";

export type SecondFactorTables = Record<never, never>;

export function secondFactorSchema(_dialect: Dialect): string[] {
  return [];
}
