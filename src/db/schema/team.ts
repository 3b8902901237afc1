import type { Dialect } from "../database.ts";

export type TeamTables = Record<never, never>;

export function teamSchema(_dialect: Dialect): string[] {
  return [];
}
