// Reading the journals of several conversations or runs at once.
import type { JournalEvent } from "../runtime/index.ts";
import { type StaffRequest, staffRequestIn } from "../shop/staff/request.ts";
import type { Sql } from "./database.ts";

/** Fetches the events of those types in one query, and returns how to look up each journal's. */
export async function eventsOf(db: Sql, ids: string[], types: JournalEvent["type"][]) {
  const journals = new Map(ids.map((id): [string, JournalEvent[]] => [id, []]));
  const query = db
    .selectFrom("events")
    .select(["conversation_id", "body"])
    .where("conversation_id", "in", ids)
    .where("type", "in", types)
    .orderBy("position");
  for (const row of ids.length === 0 ? [] : await query.execute())
    journals.get(row.conversation_id)?.push(JSON.parse(row.body));
  return (id: string): JournalEvent[] => journals.get(id) ?? [];
}

/** Undefined unless that journal is a run that staff started on an order. */
export async function staffRequestOf(db: Sql, id: string): Promise<StaffRequest | undefined> {
  const first = db.selectFrom("events").select("body").where("conversation_id", "=", id).where("position", "=", 0);
  return staffRequestIn((await first.execute()).map(({ body }): JournalEvent => JSON.parse(body)));
}
