import type { Dialect } from "../database.ts";

export type SearchTables = Record<never, never>;

export function searchSchema(_dialect: Dialect): string[] {
  return [];
}
