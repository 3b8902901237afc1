import type { Dialect } from "../database.ts";

export const ACTIVITIES = ["viewing", "replying", "noting"] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** What lasts seconds or minutes, and may be lost in a crash. Times here are by the database's clock. */
export interface VolatileTables {
  leases: { name: string; holder: string; until: number };
  /** Requests in a window that ends at `until`. `key` is a hash, so it names no customer or address. */
  rates: { key: string; requests: number; until: number };
  /** Which conversations staff have open, and what they are doing there. */
  presence: { conversation_id: string; account_id: string; activity: Activity; until: number };
  /** One row, which counts staff's changes so that every server can tell its consoles of them. */
  staff_writes: { id: number; writes: number };
}

export const VOLATILE_TABLES: readonly string[] = [
  "leases",
  "rates",
  "presence",
  "staff_writes",
] satisfies (keyof VolatileTables)[];

export function volatileSchema(dialect: Dialect): string[] {
  // Cut back whenever it is empty, a table would get plans that suit only an empty one.
  const [create, options] =
    dialect === "postgres"
      ? ["create unlogged table", "with (vacuum_truncate = off)"]
      : ["create table", "without rowid"];
  return [
    `${create} leases (name text primary key, holder text not null, until bigint not null) ${options}`,
    `${create} rates (key text primary key, requests integer not null, until bigint not null) ${options}`,
  ];
}

/** A later format's table of the same kind. */
export function volatileTable(dialect: Dialect, definition: string): string {
  return dialect === "postgres"
    ? `create unlogged table ${definition} with (vacuum_truncate = off)`
    : `create table ${definition} without rowid`;
}
