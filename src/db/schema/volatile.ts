import type { Dialect } from "../database.ts";

/** What lasts seconds or minutes, and may be lost in a crash. Times here are by the database's clock. */
export interface VolatileTables {
  leases: { name: string; holder: string; until: number };
  /** Requests in a window that ends at `until`. `key` is a hash, so it names no customer or address. */
  rates: { key: string; requests: number; until: number };
}

export const VOLATILE_TABLES: readonly string[] = ["leases", "rates"] satisfies (keyof VolatileTables)[];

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
