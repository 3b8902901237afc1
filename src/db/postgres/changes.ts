// A transaction that notifies holds a lock, shared by the whole server, until the disk has its commit. If every append
// did, commits would go one at a time. So most are announced just afterwards, together.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { JournalEvent } from "../../runtime/index.ts";
import type { SqlChanges } from "../changes.ts";
import type { Database, Sql } from "../database.ts";

const GATHER_MS = 50;

export function notifiedChanges(database: Database): SqlChanges {
  const unannounced = new Set<string>();
  let announcing: Promise<void> | undefined;
  let isClosing = false;

  async function announceAll(): Promise<void> {
    do {
      await sleep(GATHER_MS);
      const conversations = [...unannounced];
      unannounced.clear();
      await notify(database.sql, conversations).catch(() => {
        for (const conversation of conversations) unannounced.add(conversation);
      });
    } while (unannounced.size > 0 && !isClosing);
    announcing = undefined;
  }

  return {
    subscribe: (listener) => database.listen("conversations", listener),

    async appending(tx, conversation, events) {
      if (events.some(mayBeUnasked)) await notify(tx, [conversation]);
    },

    committed(conversation) {
      unannounced.add(conversation);
      announcing ??= announceAll();
    },

    async close() {
      isClosing = true;
      await announcing;
    },
  };
}

/** A customer whose request dies with its server sends it again. Nobody would ask again for these. */
function mayBeUnasked(event: JournalEvent): boolean {
  return event.type === "said" && (event.by === "staff" || (event.by === "code" && event.kind !== "recap"));
}

async function notify(db: Sql, conversations: string[]): Promise<void> {
  await sql`select pg_notify('guichet_conversations', id) from unnest(${conversations}::text[]) as id`.execute(db);
}
