import type { Dialect } from "../database.ts";

export type AssistTables = Record<never, never>;

export function assistSchema(_dialect: Dialect): string[] {
  return [];
}
