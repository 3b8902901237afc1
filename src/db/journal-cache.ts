// The journals that were read lately, already parsed. Every read still asks the database, but only for what is new.
import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "../base/time.ts";
import type { JournalEvent } from "../runtime/index.ts";
import type { Sql } from "./database.ts";
import { parseEvent, readBodies } from "./journal.ts";

/** Of the events as they are stored. Parsed, they take about twice as many bytes. */
const MAX_CHARS = 48_000_000;
const MAX_JOURNALS = 2_000;
const KEEP_MS = 10 * MINUTE_MS;

/** Events, with the JSON in which each is stored. */
type Stored = { events: readonly JournalEvent[]; bodies: readonly string[] };

type Journal = { events: readonly JournalEvent[]; lastBody: string | undefined; chars: number };

const EMPTY: Journal = { events: [], lastBody: undefined, chars: 0 };

/** All readers of a journal get the same event objects, and so must not change them. */
export class JournalCache {
  readonly #db: Sql;
  readonly #journals = new LRUCache<string, Journal>({
    max: MAX_JOURNALS,
    maxSize: MAX_CHARS,
    sizeCalculation: ({ chars }) => chars,
    ttl: KEEP_MS,
    // So that an erased conversation also leaves the memory of a quiet server.
    ttlAutopurge: true,
  });

  constructor(db: Sql) {
    this.#db = db;
  }

  async read(conversation: string, from = 0): Promise<JournalEvent[]> {
    // Whoever asks for the end of a journal has the rest, so this is no reason to load it all.
    if (from > 0) return (await readBodies(this.#db, conversation, from)).map(parseEvent);
    const known = this.#journals.get(conversation);
    if (!known) return this.#keep(conversation, EMPTY, await readBodies(this.#db, conversation, 0));

    // The last known event is read again. If it is not there, the conversation has been erased or replaced.
    const [lastBody, ...added] = await readBodies(this.#db, conversation, known.events.length - 1);
    if (lastBody === known.lastBody) return this.#keep(conversation, known, added);
    this.#journals.delete(conversation);
    return this.read(conversation);
  }

  /** Takes the writer's own objects once they are committed, so that what the runtime has worked out from them still holds. */
  appended(conversation: string, position: number, added: Stored): void {
    const known = position === 0 ? EMPTY : this.#journals.get(conversation);
    if (added.events.length > 0 && known?.events.length === position)
      this.#journals.set(conversation, extended(known, added));
  }

  clear(): void {
    this.#journals.clear();
  }

  #keep(conversation: string, known: Journal, bodies: string[]): JournalEvent[] {
    if (bodies.length === 0) return known.events.slice();
    const journal = extended(known, { events: bodies.map(parseEvent), bodies });
    // A write or another read may have got further meanwhile.
    const isNewest = journal.events.length > (this.#journals.peek(conversation)?.events.length ?? 0);
    if (isNewest) this.#journals.set(conversation, journal);
    return journal.events.slice();
  }
}

function extended(known: Journal, { events, bodies }: Stored): Journal {
  const chars = bodies.reduce((total, body) => total + body.length, known.chars);
  return { events: known.events.concat(events), lastBody: bodies.at(-1), chars };
}
