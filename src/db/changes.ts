import type { Changes } from "../desk/store.ts";
import type { JournalEvent } from "../runtime/index.ts";
import type { Sql } from "./database.ts";

/** The store's side of live updates. */
export interface SqlChanges extends Changes {
  /** Called in each append's transaction. */
  appending?(tx: Sql, conversation: string, events: readonly JournalEvent[]): Promise<void>;
  committed(conversation: string): void;
  close?(): Promise<void>;
}
