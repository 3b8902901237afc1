import { GuichetError } from "../../runtime/index.ts";
import type { Query } from "../driver.ts";

/** Copies some tables into memory. It and the function that puts them back each run inside a transaction. */
export type Copier = (query: Query) => Promise<(query: Query) => Promise<void>>;

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function noSuchTable(name: string): GuichetError {
  return new GuichetError("bad_definition", `scratchTables names ${name}, and the database has no such table`);
}

/** Emptying the table that it refers to would fail, or would take its rows along for good. */
export function leftOut(table: string, parent: string): GuichetError {
  return new GuichetError("bad_definition", `${table} has a foreign key to ${parent}: add it to scratchTables`);
}
