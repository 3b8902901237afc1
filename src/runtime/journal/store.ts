import { GuichetError } from "../errors.ts";
import type { Approval, Events, Intent, JournalEvent } from "./events.ts";

export interface Transaction<Data> {
  /** Your records. The runtime hands this to tools and never looks into it. */
  readonly data: Data;
  /** Adds events at `position`. If the journal has another length, adds nothing and throws a `GuichetError` "stale_write". */
  append(conversation: string, position: number, events: Events): Promise<void>;
}

/** Where journals live, beside the records that actions change. */
export interface Store<Data = unknown> extends Transaction<Data> {
  /** The events from position `from` on; none for an unknown conversation. */
  read(conversation: string, from?: number): Promise<JournalEvent[]>;
  /** All of `work` takes effect or none of it, and no other holder of one of `locks` overlaps it. */
  transaction<T>(locks: readonly string[], work: (transaction: Transaction<Data>) => Promise<T>): Promise<T>;
  /** Waits until no other turn has the conversation. This is for order only: safety comes from `append`. */
  exclusive<T>(conversation: string, work: () => Promise<T>): Promise<T>;
  /** What waits for staff, oldest first, expired or not. */
  approvals(): Promise<Approval[]>;
  /** An approval, decided or not. */
  approval(id: string): Promise<Approval | undefined>;
  /**
   * The unsettled intents, oldest first: all, or those that hold one of `locks`. A `started` or `unknown` event stores
   * its `intent`, and `committed` or `closed` ends it. While one holds a lock of a `granted` event, `append` adds
   * nothing and throws a `GuichetError` "lock_held". Without this method, each runtime knows only of its own intents.
   */
  intents?(locks?: readonly string[]): Promise<Intent[]>;
  /** Copies everything. The function that it returns puts that copy back, as often as it is called. */
  snapshot(): Promise<() => Promise<void>>;
}

export function staleWrite(conversation: string): GuichetError {
  return new GuichetError("stale_write", `someone else wrote to conversation ${conversation} first`);
}
