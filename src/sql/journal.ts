import { GuichetError, type JournalEvent } from "../runtime/index.ts";
import { trackApprovals } from "./approvals.ts";
import type { Query } from "./driver.ts";
import { blockedGrant, trackIntents } from "./intents.ts";
import { keyOf, placeholders } from "./keys.ts";

/** A statement takes at most 32,766 parameters on SQLite, and an event needs three. */
const EVENTS_PER_INSERT = 1000;

export async function readEvents(query: Query, id: string, from = 0): Promise<JournalEvent[]> {
  const bodies = await query(
    "select body as value from guichet_store_events where conversation = ? and position >= ? order by position",
    [keyOf(id), from],
  );
  return bodies.map((body): JournalEvent => JSON.parse(body));
}

/** Runs inside a transaction. Whatever it refuses, it refuses before it has written anything. */
export async function appendEvents(
  query: Query,
  id: string,
  position: number,
  events: readonly JournalEvent[],
): Promise<void> {
  const conversation = keyOf(id);
  const rows = events.map((event, index) => [conversation, position + index, JSON.stringify(event)]);
  const blocked = await blockedGrant(query, events);
  const mayWrite = blocked === undefined && events.length > 0;
  const isCurrent = mayWrite ? await lengthen(query, id, position, events) : (await lengthOf(query, id)) === position;
  if (!isCurrent) throw new GuichetError("stale_write", `someone else wrote to conversation ${id} first`);
  if (blocked !== undefined) throw new GuichetError("lock_held", `an unsettled intent holds a lock of ${blocked}`);

  for (let start = 0; start < rows.length; start += EVENTS_PER_INSERT) {
    const some = rows.slice(start, start + EVENTS_PER_INSERT);
    await query(`insert into guichet_store_events values ${placeholders(some.length, 3)}`, some.flat());
  }
  for (const event of events) {
    await trackIntents(query, conversation, event);
    await trackApprovals(query, conversation, event);
    await trackUser(query, conversation, event);
  }
}

/** Moving the conversation's length makes any rival writer wait, and then fail. */
async function lengthen(query: Query, id: string, position: number, events: readonly JournalEvent[]): Promise<boolean> {
  const moved =
    position === 0
      ? await query(
          `insert into guichet_store_conversations (conversation, id_json, length, opened_at) values (?, ?, ?, ?)
           on conflict do nothing returning conversation as value`,
          [keyOf(id), JSON.stringify(id), events.length, events[0]?.at ?? 0],
        )
      : await query(
          `update guichet_store_conversations set length = ? where conversation = ? and length = ?
           returning conversation as value`,
          [position + events.length, keyOf(id), position],
        );
  return moved.length > 0;
}

async function lengthOf(query: Query, id: string): Promise<number> {
  const [length = 0] = await query(
    "select cast(length as text) as value from guichet_store_conversations where conversation = ?",
    [keyOf(id)],
  );
  return Number(length);
}

async function trackUser(query: Query, conversation: string, event: JournalEvent): Promise<void> {
  const user = event.type === "opened" || event.type === "signed_in" ? event.user : null;
  if (user === null) return;
  await query("update guichet_store_conversations set user_id = ? where conversation = ?", [keyOf(user), conversation]);
}
