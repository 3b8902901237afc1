import type { JournalEvent } from "../runtime/index.ts";
import type { Database, Sql } from "./database.ts";
import { type Lease, takeLease } from "./lease.ts";

const WAIT = { patienceMs: 120_000, holder: "another turn" };

/** One turn at a time for each conversation, across processes. */
export class Turns {
  readonly #database: Database;
  /** A conversation has several only while a turn that has lost its lease is still running. */
  readonly #leases = new Map<string, Lease[]>();

  constructor(database: Database) {
    this.#database = database;
  }

  async take<T>(conversation: string, turn: () => Promise<T>): Promise<T> {
    const lease = await takeLease(this.#database, `turn:${conversation}`, WAIT);
    const others = () => (this.#leases.get(conversation) ?? []).filter((it) => it !== lease);
    this.#leases.set(conversation, [...others(), lease]);
    try {
      return await turn();
    } finally {
      if (others().length > 0) this.#leases.set(conversation, others());
      else this.#leases.delete(conversation);
      await lease.end();
    }
  }

  /**
   * Comes before each append, in its transaction, so that a turn that has lost its lease writes nothing more. It may
   * return a lease for the append itself to check, which saves a statement.
   */
  async fence(tx: Sql, conversation: string, events: readonly JournalEvent[]): Promise<Lease | undefined> {
    if (events.some(needsNoTurn)) return undefined;
    const leases = this.#leases.get(conversation) ?? [];
    if (leases.length === 1 && !events.some(leadsToEffect)) return leases[0];
    for (const lease of leases) await lease.confirm(tx);
    return undefined;
  }
}

/** Nobody may take the lease while such an event is being stored, and the effect starts on a renewed one. */
function leadsToEffect({ type }: JournalEvent): boolean {
  return type === "granted" || type === "started";
}

/**
 * Staff take over without waiting for a turn. An effect is either in a transaction whose grant was fenced, or has
 * happened elsewhere and must not go unrecorded.
 */
function needsNoTurn(event: JournalEvent): boolean {
  return (
    event.type === "committed" ||
    (event.type === "said" && event.by === "staff") ||
    (event.type === "handed_off" && event.staff !== undefined)
  );
}
