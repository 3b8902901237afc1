// Keeps what has been worked out from a journal, so that a turn costs no more in a long conversation than in a short one.
import type { Events, JournalEvent } from "./events.ts";

/** For a journal with fewer events, working it all out again in each turn costs less than keeping it. */
const LONG_JOURNAL = 100;

/** Builds something up from a journal's events, oldest first. */
export interface Reader {
  read(event: JournalEvent, position: number): void;
}

type Reading<Kind> = { key: string; reader: Kind; count: number; last?: JournalEvent };

/**
 * Keeps a reader for each journal, which then reads only the events that are new. A long journal is known by its first
 * event, so its reader lasts for as long as the store keeps that object. An altered copy needs a first event of its own.
 */
export class Readings<Kind extends Reader> {
  readonly #all = new WeakMap<object, Reading<Kind>>();

  /** A reader that has read all these events. It starts over if `key` changes, or if the journal took another course. */
  of(events: Events, key: string, start: () => Kind): Kind {
    const journal = (events.length >= LONG_JOURNAL && events[0]) || events;
    const known = this.#all.get(journal);
    const reading: Reading<Kind> =
      known?.key === key && events[known.count - 1] === known.last ? known : { key, reader: start(), count: 0 };
    if (reading !== known) this.#all.set(journal, reading);
    for (const event of events.slice(reading.count)) {
      reading.reader.read(event, reading.count++);
      reading.last = event;
    }
    return reading.reader;
  }
}

/**
 * A `reduce` over a journal that goes on from where it last stopped. `step` may change the state in place, so a caller
 * must neither change what it gets nor keep it.
 */
export function folded<State>(
  start: () => State,
  step: (state: State, event: JournalEvent, position: number) => State,
): (events: Events) => State {
  const readings = new Readings<Reader & { state: State }>();
  const newReader = () => ({
    state: start(),
    read(event: JournalEvent, position: number) {
      this.state = step(this.state, event, position);
    },
  });
  return (events) =>
    events.length < LONG_JOURNAL ? events.reduce(step, start()) : readings.of(events, "", newReader).state;
}

/** The same for `findLastIndex`. It is for an event that may be far back, or missing. */
export function lastIndexWhere(isIt: (event: JournalEvent) => boolean): (events: Events) => number {
  const inLong = folded(
    () => -1,
    (found, event, position) => (isIt(event) ? position : found),
  );
  return (events) => (events.length < LONG_JOURNAL ? events.findLastIndex(isIt) : inLong(events));
}
