// What every source of tickets gives, and the rules that they share.
import type { REHEARSAL_SOURCES } from "../../../db/schema/rehearsals.ts";
import type { Content, LeftOut, Reading } from "../json.ts";

export interface PastTicket extends Content {
  /** An e-mail address. The customer is looked up by it, unless `conversation` is given. */
  sender?: string;
  conversation?: { id: string; customer: string | null };
}

export interface Source {
  kind: (typeof REHEARSAL_SOURCES)[number];
  tickets: PastTicket[];
  reading: Reading;
}

/** Counts what is not played, by reason. */
export class Omissions {
  readonly #counts = new Map<LeftOut, number>();

  add(reason: LeftOut, count = 1): void {
    if (count > 0) this.#counts.set(reason, (this.#counts.get(reason) ?? 0) + count);
  }

  list(): Reading["left_out"] {
    return [...this.#counts].map(([reason, count]) => ({ reason, count }));
  }
}

/** Oldest first. Tickets with no date come before the others, in the order of their file. */
export function byDate(a: PastTicket, b: PastTicket): number {
  const [first = "", second = ""] = [a.written_at, b.written_at];
  return Number(first > second) - Number(first < second);
}

/** Newest first. */
export function latest(tickets: readonly PastTicket[], limit: number, omissions: Omissions): PastTicket[] {
  omissions.add("over_limit", tickets.length - limit);
  return tickets.toSorted((a, b) => byDate(b, a)).slice(0, limit);
}
