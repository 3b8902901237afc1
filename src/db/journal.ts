import { GuichetError, type JournalEvent, type Store } from "../runtime/index.ts";
import { findApproval, trackApprovals, waitingApprovals } from "./approvals.ts";
import { compiled } from "./compiled.ts";
import type { Database, Sql } from "./database.ts";
import type { Writer } from "./events.ts";
import { listIntents, trackIntents } from "./intents.ts";
import type { Tables } from "./schema/index.ts";

/** A statement takes at most 32,766 parameters on SQLite, and an event needs five. */
const EVENTS_PER_INSERT = 1000;

type Move = { id: string; position: number; length: number; at: number };

const selectEvents = compiled((db, { conversation, from }: { conversation: string; from: number }) =>
  db
    .selectFrom("events")
    .select("body")
    .where("conversation_id", "=", conversation)
    .where("position", ">=", from)
    .orderBy("position"),
);
const insertEvents = compiled((db, { rows }: { rows: Tables["events"][] }) => db.insertInto("events").values(rows));
const open = compiled((db, { id, length, at }: Move) =>
  db
    .insertInto("conversations")
    .values({ id, length, opened_at: at, updated_at: at })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id"),
);
const lengthen = compiled((db, { id, position, length, at }: Move) =>
  db
    .updateTable("conversations")
    .set({ length, updated_at: at })
    .where("id", "=", id)
    .where("length", "=", position)
    .returning("id"),
);

/** The part of a `Store` that only reads. */
export function journalReads({ sql: db }: Database): Pick<Store, "read" | "approvals" | "approval" | "intents"> {
  return {
    read: (conversation, from) => readEvents(db, conversation, from),
    approvals: () => waitingApprovals(db),
    approval: async (id) => (await findApproval(db, id))?.approval,
    intents: (locks) => listIntents(db, locks),
  };
}

async function readEvents(db: Sql, conversation: string, from = 0): Promise<JournalEvent[]> {
  return (await selectEvents(db, { conversation, from })).map((row): JournalEvent => JSON.parse(row.body));
}

/** Runs inside a transaction. Moving the conversation's length first makes any rival writer wait, then fail. */
export async function appendEvents(
  { sql: tx, emit }: Writer,
  id: string,
  position: number,
  events: readonly JournalEvent[],
): Promise<void> {
  const at = events.at(-1)?.at;
  if (at === undefined) return;
  const [claimed] = await (position === 0 ? open : lengthen)(tx, {
    id,
    position,
    length: position + events.length,
    at,
  });
  if (!claimed) throw new GuichetError("stale_write", `someone else wrote to conversation ${id} first`);

  const rows = events.map((event, index) => {
    return {
      conversation_id: id,
      position: position + index,
      type: event.type,
      at: event.at,
      body: JSON.stringify(event),
    };
  });
  while (rows.length > 0) await insertEvents(tx, { rows: rows.splice(0, EVENTS_PER_INSERT) });
  for (const [index, event] of events.entries()) {
    await trackIntents(tx, event);
    await trackApprovals(tx, id, event);
    await trackUser(tx, id, event);
    await emit({ type: "journal", conversation: id, position: position + index, event });
  }
}

async function trackUser(tx: Sql, id: string, event: JournalEvent): Promise<void> {
  if (event.type !== "opened" && event.type !== "signed_in") return;
  const columns = { user_id: event.user, agent: event.type === "opened" ? event.agent : undefined };
  await tx.updateTable("conversations").set(columns).where("id", "=", id).execute();
}
