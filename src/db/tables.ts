import type { Database, Sql } from "./database.ts";
import { tableNames } from "./migrate.ts";
import { FULL_TEXT_TABLE } from "./schema/search.ts";

/** The tables whose rows can be copied or deleted. SQLite's full-text index is not among them: triggers keep it in step. */
export async function plainTables(database: Database, db: Sql): Promise<string[]> {
  return (await tableNames(database, db)).filter((name) => !name.startsWith(FULL_TEXT_TABLE));
}
