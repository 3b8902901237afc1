// The store says what it writes, and decides nothing of what follows. That is for the reactions that it is given.
import type { JournalEvent } from "../runtime/index.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import type { Notice } from "../shop/tasks/notices.ts";
import type { Sql } from "./database.ts";

export type StoreEvent =
  | { type: "journal"; conversation: string; position: number; event: JournalEvent }
  /** `isImported` is an entry that a shop file brought, which happened long ago or elsewhere. */
  | { type: "entry_booked"; entry: LedgerEntry; isImported: boolean }
  | { type: "entry_amended"; before: LedgerEntry; after: LedgerEntry; at: number }
  | { type: "ticket_opened"; ticket: string; at: number }
  | ({ type: "notice_booked"; conversation: string; key: string; at: number } & Notice);

export interface Reactions {
  /** Runs in the event's transaction, so that the event is never stored without what follows from it. */
  inTransaction(event: StoreEvent, tx: Sql): Promise<void>;
  /** Only for speed, since a crash may come first. */
  afterCommit?(event: StoreEvent): void;
}

export const NO_REACTIONS: Reactions = { async inTransaction() {} };

/** A transaction, with the way to have its events reacted to. */
export interface Writer {
  sql: Sql;
  emit(event: StoreEvent): Promise<void>;
}
