import { Queues } from "../../base/queues.ts";
import { GuichetError, hasCode } from "../errors.ts";
import type { Events, JournalEvent, NewEvent } from "./events.ts";
import { type Header, headerAfter, headerOf } from "./queries.ts";
import { type Store, staleWrite } from "./store.ts";

export interface JournalTransaction {
  data: unknown;
  /** Writes at once, within the transaction. */
  record(...events: NewEvent[]): Promise<void>;
}

export type JournalStore = Pick<Store, "read" | "append" | "transaction">;

/** One conversation's events, as loaded for one turn. Added events count at once, and are stored by `flush`. */
export class Journal {
  readonly id: string;
  readonly #store: JournalStore;
  readonly #now: () => number;
  readonly #events: JournalEvent[];
  // Sub-agents may run side by side, and each write must know where the last one ended.
  readonly #writes = new Queues();
  #stored: number;
  #header: Header | undefined;

  constructor(id: string, stored: JournalEvent[], store: JournalStore, now: () => number) {
    this.id = id;
    this.#events = stored;
    this.#stored = stored.length;
    this.#store = store;
    this.#now = now;
  }

  get events(): Events {
    return this.#events;
  }

  /** Every call needs these, so they are kept up to date rather than read from the events each time. */
  get header(): Header {
    this.#header ??= headerOf(this.#events);
    return this.#header;
  }

  add(...events: NewEvent[]): void {
    this.#insert(this.#events.length, this.#stamped(events));
  }

  flush(): Promise<void> {
    return this.#writes.run(this.id, async () => {
      const unstored = this.#events.slice(this.#stored);
      if (unstored.length > 0) await this.#store.append(this.id, this.#stored, unstored);
      this.#stored += unstored.length;
    });
  }

  /** What `work` records joins `events` only if the transaction commits. */
  transaction<T>(locks: readonly string[], work: (transaction: JournalTransaction) => Promise<T>): Promise<T> {
    return this.#writes.run(this.id, async () => {
      let unstored = this.#events.slice(this.#stored);
      const insertAt = this.#events.length;
      const recorded: JournalEvent[] = [];
      let position = this.#stored;
      const result = await this.#store.transaction(locks, (transaction) =>
        work({
          data: transaction.data,
          record: async (...events) => {
            const stamped = this.#stamped(events);
            await transaction.append(this.id, position, [...unstored, ...stamped]);
            position += unstored.length + stamped.length;
            unstored = [];
            recorded.push(...stamped);
          },
        }),
      );
      this.#insert(insertAt, recorded);
      this.#stored = position;
      return result;
    });
  }

  /**
   * Stores what has already happened in the world, and so must not be dropped because another writer got in first.
   * `outcomeAfter` is shown the journal with that writer's events in it.
   */
  settle(outcomeAfter: (events: Events) => NewEvent[]): Promise<void> {
    return this.#writes.run(this.id, async () => {
      for (let wasStale = false; ; wasStale = true) {
        const missed = await this.#store.read(this.id, this.#stored);
        if (wasStale && missed.length === 0)
          throw new GuichetError("not_found", `conversation ${this.id} has been erased`);
        this.#insert(this.#stored, missed);
        this.#stored += missed.length;
        const stamped = this.#stamped(outcomeAfter(this.#events));
        if (stamped.length === 0) return;
        try {
          await this.#store.append(this.id, this.#stored, stamped);
        } catch (error) {
          if (hasCode(error, "stale_write")) continue;
          throw error;
        }
        this.#insert(this.#stored, stamped);
        this.#stored += stamped.length;
        return;
      }
    });
  }

  /** Throws if someone else has written since, as staff do when they take over. */
  async assertCurrent(): Promise<void> {
    if ((await this.#store.read(this.id, this.#stored)).length > 0) throw staleWrite(this.id);
  }

  #insert(position: number, events: Events): void {
    const isAtEnd = position === this.#events.length;
    this.#events.splice(position, 0, ...events);
    this.#header = isAtEnd && this.#header ? events.reduce(headerAfter, this.#header) : undefined;
  }

  #stamped(events: NewEvent[]): JournalEvent[] {
    const at = this.#now();
    return events.map((event) => ({ ...event, at }));
  }
}
