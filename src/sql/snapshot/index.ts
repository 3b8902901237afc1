import { GuichetError, type Store } from "../../runtime/index.ts";
import type { Database } from "../database.ts";
import { JOURNAL_TABLES } from "../format.ts";
import type { Copier } from "./copier.ts";
import { postgresCopier } from "./postgres.ts";
import { sqliteCopier } from "./sqlite.ts";

const COPIERS = { postgres: postgresCopier, sqlite: sqliteCopier };

export function snapshots(database: Database, scratchTables: readonly string[] | undefined): Store["snapshot"] {
  // The tables are looked at once, since an exploration takes thousands of copies.
  let copier: Copier | undefined;
  return async () => {
    if (!scratchTables) {
      throw new GuichetError(
        "bad_definition",
        'restoring a snapshot overwrites tables, so it is for a scratch database: name yours, as in sqlStore(db, { scratchTables: ["invoices"] })',
      );
    }
    const restore = await database.write(["snapshot"], async ({ query }) => {
      copier ??= await COPIERS[database.dialect](query, [...JOURNAL_TABLES, ...scratchTables]);
      return copier(query);
    });
    return () => database.write(["snapshot"], ({ query }) => restore(query));
  };
}
