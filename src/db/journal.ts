import { GuichetError, type JournalEvent, type Store } from "../runtime/index.ts";
import { findApproval, trackApprovals, waitingApprovals } from "./approvals.ts";
import { compiled, compiledWrite } from "./compiled.ts";
import type { Database, Sql } from "./database.ts";
import type { Writer } from "./events.ts";
import { listIntents, trackIntents } from "./intents.ts";
import { type Holding, isHeld, type Lease } from "./lease.ts";
import type { Tables } from "./schema/index.ts";

/** A statement takes at most 32,766 parameters on SQLite, and an event needs five. */
const EVENTS_PER_INSERT = 1000;

type Move = { id: string; position: number; length: number; at: number };

const selectBodies = compiled((db, { conversation, from }: { conversation: string; from: number }) =>
  db
    .selectFrom("events")
    .select("body")
    .where("conversation_id", "=", conversation)
    .where("position", ">=", from)
    .orderBy("position"),
);
const insertEvents = compiledWrite((db, { rows }: { rows: Tables["events"][] }) =>
  db.insertInto("events").values(rows),
);
const open = compiled((db, { id, length, at }: Move) =>
  db
    .insertInto("conversations")
    .values({ id, length, opened_at: at, updated_at: at })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id"),
);
const moveLength = (db: Sql, { id, position, length, at }: Move) =>
  db
    .updateTable("conversations")
    .set({ length, updated_at: at })
    .where("id", "=", id)
    .where("length", "=", position)
    .returning("id");
const lengthen = compiled(moveLength);
const lengthenIfHeld = compiled((db, move: Move & Holding) => moveLength(db, move).where(isHeld(db, move)));
const setOwner = compiledWrite((db, { id, ...owner }: { id: string; user_id: string | null; agent: string | null }) =>
  db.updateTable("conversations").set(owner).where("id", "=", id),
);

/** The part of a `Store` that only reads. */
export function journalReads({ sql: db }: Database): Pick<Store, "read" | "approvals" | "approval" | "intents"> {
  return {
    read: async (conversation, from = 0) => (await readBodies(db, conversation, from)).map(parseEvent),
    approvals: () => waitingApprovals(db),
    approval: async (id) => (await findApproval(db, id))?.approval,
    intents: (locks) => listIntents(db, locks),
  };
}

/** The events from position `from` on, as they are stored. */
export async function readBodies(db: Sql, conversation: string, from: number): Promise<string[]> {
  return (await selectBodies(db, { conversation, from })).map(({ body }) => body);
}

export function parseEvent(body: string): JournalEvent {
  return JSON.parse(body);
}

/**
 * Runs inside a transaction. Moving the conversation's length first makes any rival writer wait, then fail.
 * With a `lease`, it also fails if that has been lost. Returns the events as they are stored.
 */
export async function appendEvents(
  { sql: tx, emit }: Writer,
  id: string,
  position: number,
  events: readonly JournalEvent[],
  lease?: Lease,
): Promise<string[]> {
  const at = events.at(-1)?.at;
  if (at === undefined) return [];
  await claimPosition(tx, { id, position, length: position + events.length, at }, lease);

  const rows = events.map((event, index) => {
    return {
      conversation_id: id,
      position: position + index,
      type: event.type,
      at: event.at,
      body: JSON.stringify(event),
    };
  });
  const bodies = rows.map(({ body }) => body);
  while (rows.length > 0) await insertEvents(tx, { rows: rows.splice(0, EVENTS_PER_INSERT) });
  for (const [index, event] of events.entries()) {
    await trackIntents(tx, event);
    await trackApprovals(tx, id, event);
    await trackUser(tx, id, event);
    await emit({ type: "journal", conversation: id, position: position + index, event });
  }
  return bodies;
}

async function claimPosition(tx: Sql, move: Move, lease: Lease | undefined): Promise<void> {
  const lengthened = () => (lease ? lengthenIfHeld(tx, { ...move, ...lease.holding }) : lengthen(tx, move));
  const [claimed] = await (move.position === 0 ? open(tx, move) : lengthened());
  if (claimed) return;
  await lease?.confirm(tx);
  throw new GuichetError("stale_write", `someone else wrote to conversation ${move.id} first`);
}

async function trackUser(tx: Sql, id: string, event: JournalEvent): Promise<void> {
  if (event.type === "opened") await setOwner(tx, { id, user_id: event.user, agent: event.agent });
  if (event.type === "signed_in")
    await tx.updateTable("conversations").set({ user_id: event.user }).where("id", "=", id).execute();
}
