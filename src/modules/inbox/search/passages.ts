// What a search looks through in a conversation. The index and the excerpts both read it here, so that they agree.
import type { Sql } from "../../../db/database.ts";
import { withFileNames } from "../../../desk/message-text.ts";
import type { JournalEvent } from "../../../runtime/index.ts";

export const SOURCES = [
  "customer",
  "staff",
  "assistant",
  "note",
  "subject",
  "order",
  "tracking",
  "ticket",
  "name",
  "address",
  "id",
] as const;

export interface Passage {
  source: (typeof SOURCES)[number];
  text: string;
}

const READ_EVENTS: JournalEvent["type"][] = ["opened", "message", "said", "called", "committed"];

/** By conversation: the subjects of its mails, staff's notes, then what its journal holds, from position `from` on. */
export async function passagesOf(db: Sql, ids: string[], from = 0): Promise<Map<string, Passage[]>> {
  const passages = new Map(ids.map((id): [string, Passage[]] => [id, []]));
  if (ids.length === 0) return passages;
  for (const { id, subject } of await subjectsOf(db, ids)) passages.get(id ?? "")?.push(...ifText("subject", subject));
  const notes = db.selectFrom("notes").select(["conversation_id as id", "text"]).where("conversation_id", "in", ids);
  for (const { id, text } of await notes.orderBy("written_at").execute())
    passages.get(id)?.push({ source: "note", text });
  const events = await db
    .selectFrom("events")
    .select(["conversation_id", "body"])
    .where("conversation_id", "in", ids)
    .where("position", ">=", from)
    .where("type", "in", READ_EVENTS)
    .orderBy("conversation_id")
    .orderBy("position")
    .execute();
  for (const { conversation_id: id, body } of events) passages.get(id)?.push(...passagesIn(JSON.parse(body)));
  return passages;
}

async function subjectsOf(db: Sql, ids: string[]): Promise<{ id: string | null; subject: unknown }[]> {
  const threads = db.selectFrom("channel_threads").select(["conversation_id as id", "subject"]);
  const inbound = db.selectFrom("inbound_messages").select(["conversation_id as id", "body"]);
  const byStaff = await threads.where("conversation_id", "in", ids).execute();
  const received = await inbound.where("conversation_id", "in", ids).execute();
  return [...byStaff, ...received.map(({ id, body }) => ({ id, subject: field(JSON.parse(body), "subject") }))];
}

/** An order counts as discussed once a call names it. Being in a list of the customer's orders is not enough. */
function passagesIn(event: JournalEvent): Passage[] {
  switch (event.type) {
    case "message":
      return ifText("customer", withFileNames(event));
    case "said":
      return ifText(event.by === "staff" ? "staff" : "assistant", withFileNames(event));
    case "opened":
      return ifText("order", field(event.request, "order"));
    case "called":
      return [...orderIn(event.args), ...(event.outcome.status === "ok" ? orderIn(event.outcome.output) : [])];
    case "committed":
      return orderIn(event.effect.output);
    default:
      return [];
  }
}

function orderIn(json: unknown): Passage[] {
  const parcels = field(json, "tracking");
  return [
    ...ifText("order", field(json, "order_id")),
    ...ifText("order", field(json, "other_order_id")),
    ...(Array.isArray(parcels) ? parcels.flatMap((parcel) => ifText("tracking", field(parcel, "number"))) : []),
  ];
}

function ifText(source: Passage["source"], text: unknown): Passage[] {
  return typeof text === "string" && text !== "" ? [{ source, text }] : [];
}

function field(json: unknown, name: string): unknown {
  return Reflect.get(Object(json), name);
}
