import { countSpend } from "../desk/cost/usage.ts";
import { project } from "../modules/inbox/projection.ts";
import { queueNotice } from "../modules/mail/queries.ts";
import { announceApproval } from "../modules/webhooks/queries.ts";
import { type Approval, GuichetError, type JournalEvent } from "../runtime/index.ts";
import { compiled } from "./compiled.ts";
import type { Sql } from "./database.ts";
import { trackIntents } from "./intents.ts";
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

export async function readEvents(db: Sql, conversation: string, from = 0): Promise<JournalEvent[]> {
  return (await selectEvents(db, { conversation, from })).map((row): JournalEvent => JSON.parse(row.body));
}

/** Runs inside a transaction. Moving the conversation's length first makes any rival writer wait, then fail. */
export async function appendEvents(
  tx: Sql,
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
    await project(tx, id, event);
    await countSpend(tx, id, position + index, event);
    await queueNotice(tx, id, position + index, event);
    await announceApproval(tx, event);
  }
}

export async function waitingApprovals(db: Sql): Promise<Approval[]> {
  const rows = await db
    .selectFrom("approvals")
    .select("body")
    .where("outcome", "is", null)
    .orderBy("asked_at")
    .execute();
  return rows.map((row): Approval => JSON.parse(row.body));
}

export async function findApproval(db: Sql, id: string): Promise<Approval | undefined> {
  const row = await db.selectFrom("approvals").select("body").where("id", "=", id).executeTakeFirst();
  return row && JSON.parse(row.body);
}
