import type { SqlChanges } from "../changes.ts";
import type { Database } from "../database.ts";

const POLL_MS = 500;
/** Covers the time between stamping an event and committing it. */
const LOOK_BACK_MS = 10_000;

/** SQLite cannot tell another process of a write, so those are found by polling, while anyone listens. */
export function polledChanges(database: Database): SqlChanges {
  const listeners = new Set<(conversation: string) => void>();
  let lengths = new Map<string, number>();
  let timer: NodeJS.Timeout | undefined;

  function announce(conversation: string): void {
    for (const listener of listeners) listener(conversation);
  }

  async function poll(): Promise<void> {
    const recent = await database.sql
      .selectFrom("conversations")
      .select(["id", "length"])
      .where("updated_at", ">", Date.now() - LOOK_BACK_MS)
      .execute();
    for (const { id, length } of recent) if (lengths.get(id) !== length) announce(id);
    lengths = new Map(recent.map(({ id, length }) => [id, length]));
  }

  return {
    committed: announce,
    subscribe(listener) {
      listeners.add(listener);
      // The next poll makes up for one that fails.
      timer ??= setInterval(() => poll().catch(() => {}), POLL_MS).unref();
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        clearInterval(timer);
        timer = undefined;
      };
    },
  };
}
