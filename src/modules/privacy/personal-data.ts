// What counts as one customer's. Export and erasure both start here, so that they cannot disagree.
import { sql } from "kysely";
import type { Sql } from "../../db/database.ts";
import { type Paging, pageOf, pagesOf, past, timeKey } from "../../db/paging.ts";
import { holds } from "../../db/search.ts";
import type { Desk } from "../../desk/desk.ts";

export interface Identity {
  /** Their id, and their e-mail address: what was imported before they had an id is filed under that. */
  ids: string[];
  /** The guests' conversations in which that address was written, left for a reply, or given to sign in. */
  guestConversations: string[];
}

/** This searches every guest's messages, so call it outside a transaction. */
export async function identify(desk: Desk, id: string): Promise<Identity> {
  const db = desk.store.database.sql;
  const email = (await db.selectFrom("customers").select("email").where("id", "=", id).executeTakeFirst())?.email;
  if (!email) return { ids: [id], guestConversations: [] };
  return { ids: [...new Set([id, email])], guestConversations: await guestsWhoGave(desk, email) };
}

/** The last to change comes first among their own, and the guests' follow. */
export async function conversationsOf(db: Sql, { ids, guestConversations }: Identity): Promise<string[]> {
  const own = await db
    .selectFrom("conversations")
    .select("id")
    .where("user_id", "in", ids)
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .execute();
  return [...new Set([...own.map(({ id }) => id), ...guestConversations])];
}

/** The e-mail addresses that a guest left for a reply, or gave to sign in. */
export async function addressesGivenIn(desk: Desk, conversation: string): Promise<string[]> {
  const rows = await Promise.all(
    addressesGiven(desk).map((all) => all.where("conversation_id", "=", conversation).execute()),
  );
  return [...new Set(rows.flat().flatMap(({ email }) => email ?? []))];
}

function addressesGiven({ modules, store }: Desk) {
  const tables = modules.flatMap(({ guestAddresses }) => guestAddresses ?? []);
  return tables.map((table) => store.database.sql.selectFrom(table).select(["conversation_id", "email"]));
}

async function guestsWhoGave(desk: Desk, email: string): Promise<string[]> {
  const db = desk.store.database.sql;
  const guests = db.selectFrom("conversations").select("id").where("user_id", "is", null);
  const given = await Promise.all(
    addressesGiven(desk).map((all) =>
      all.where(sql`lower(email)`, "=", email).where("conversation_id", "in", guests).execute(),
    ),
  );
  const found = given.flat().flatMap((row) => row.conversation_id ?? []);
  for await (const page of pagesOf((paging) => listGuests(db, paging))) {
    if (page.length === 0) break;
    const ids = page.map(({ id }) => id);
    const messages = await db
      .selectFrom("events")
      .select(["conversation_id", "body"])
      .where("conversation_id", "in", ids)
      .where("type", "=", "message")
      .where(holds(sql`lower(body)`, email))
      .execute();
    for (const { conversation_id, body } of messages)
      if (mentions(JSON.parse(body).text, email)) found.push(conversation_id);
  }
  return found;
}

/** The last to change comes last, so that one which is written to meanwhile is read again and not missed. */
async function listGuests(db: Sql, { limit, after }: Paging) {
  const rows = await db
    .selectFrom("conversations")
    .select(["id", "updated_at"])
    .where("user_id", "is", null)
    .where(past("updated_at", "asc", after))
    .orderBy("updated_at")
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, ({ updated_at, id }) => timeKey(updated_at, id));
}

/** "jimbob@example.com" and "bob@example.com.au" both hold "bob@example.com", and are other people. */
function mentions(text: string, email: string): boolean {
  const pieces = text.toLowerCase().split(email);
  return pieces.slice(1).some((after, index) => {
    const startsEarlier = /[\p{L}\p{N}_.+-]$/u.test(pieces[index] ?? "");
    const goesOn = /^\.?[\p{L}\p{N}_-]/u.test(after);
    return !startsEarlier && !goesOn;
  });
}
