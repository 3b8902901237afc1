import type { Database, Statement } from "better-sqlite3";
import { diskFull } from "../disk.ts";

const MAX_STATEMENTS = 500;
/** Longer ones list an import's many values, and are seldom seen twice. */
const MAX_CHARS = 1_000;

/** The connection, keeping the statements that it has prepared: for most of ours, that costs more than running them. */
export function reusingStatements(database: Database) {
  const prepared = new Map<string, Statement>();
  return {
    needsTransaction: false,
    get inTransaction() {
      return database.inTransaction;
    },
    close: () => void database.close(),
    prepare(text: string): Statement {
      // A full disk can end a transaction. If its work caught that error and went on, the rest would be stored alone.
      if (this.needsTransaction && !database.inTransaction) throw diskFull();
      const known = prepared.get(text);
      if (known && !known.busy) return known;
      const statement = database.prepare(text);
      if (prepared.size === MAX_STATEMENTS) prepared.clear();
      // A pragma may take effect as it is prepared.
      if (text.length <= MAX_CHARS && !/^pragma/i.test(text)) prepared.set(text, statement);
      return statement;
    },
  };
}
