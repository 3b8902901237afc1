import type { JournalEvent } from "../runtime/index.ts";
import type { Sql } from "./database.ts";

export interface Changes {
  /**
   * Hears of each conversation that this or another process writes to, at least once. Null stands for any of them,
   * after a time without a connection. Returns how to stop.
   */
  subscribe(listener: (conversation: string | null) => void): () => void;
}

/** The store's side of live updates. */
export interface SqlChanges extends Changes {
  /** Called in each append's transaction. */
  appending?(tx: Sql, conversation: string, events: readonly JournalEvent[]): Promise<void>;
  committed(conversation: string): void;
  close?(): Promise<void>;
}
