import type { Dialect } from "../database.ts";

export type RehearsalTables = Record<never, never>;

export function rehearsalSchema(_dialect: Dialect): string[] {
  return [];
}
