import Sqlite from "better-sqlite3";
import { onTestFinished } from "vitest";

/** Takes a SQLite file's write lock, as another program would. Returns how to let go. */
export function lockFile(file: string): () => void {
  const other = new Sqlite(file);
  onTestFinished(() => void other.close());
  other.exec("begin immediate");
  return () => void other.exec("rollback");
}
