import type { Dialect } from "../database.ts";

export type HelpTables = Record<never, never>;

export function helpSchema(_dialect: Dialect): string[] {
  return [];
}
