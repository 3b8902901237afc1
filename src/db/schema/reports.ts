import type { Dialect } from "../database.ts";

export type ReportTables = Record<never, never>;

export function reportSchema(_dialect: Dialect): string[] {
  return [];
}
