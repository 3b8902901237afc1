// What staff write to each other. Notes are kept out of the journal, from which all that a customer or a model gets is read.
import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { iso } from "../../base/time.ts";
import { withConversation } from "../../db/conversations.ts";
import type { Sql } from "../../db/database.ts";
import { markForIndexing } from "../../db/search.ts";
import { listColleagues } from "../../db/team.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import { mentionedIn } from "./mentions.ts";

/** A conversation's notes are always read all at once. */
const MAX_NOTES = 200;

/** The admin token has no id. */
type Author = { id: string | null; name: string };

/** Returns the note's id. One that is sent again with the same `key` is stored once. */
export function addNote(desk: Desk, conversation: string, author: Author, text: string, key: string = randomUUID()) {
  const id = `note_${sha256(JSON.stringify([conversation, author.id, key])).slice(0, 24)}`;
  return withConversation(desk.store.database, conversation, async (tx) => {
    const earlier = await tx.selectFrom("notes").select("text").where("id", "=", id).executeTakeFirst();
    if (earlier?.text === text) return id;
    if (earlier) throw new GuichetError("key_reused", "that Idempotency-Key was used for another note");

    const { count, latest } = await tx
      .selectFrom("notes")
      .select([sql<number>`count(*)`.as("count"), sql<number | null>`max(written_at)`.as("latest")])
      .where("conversation_id", "=", conversation)
      .executeTakeFirstOrThrow();
    if (count >= MAX_NOTES) throw new GuichetError("conflict", `a conversation has at most ${MAX_NOTES} notes`);

    // Notes keep their order within one millisecond, and when servers' clocks differ.
    const place = { conversation_id: conversation, written_at: Math.max(desk.now(), (latest ?? 0) + 1) };
    await tx
      .insertInto("notes")
      .values({ id, ...place, author_id: author.id, author: author.name, text })
      .execute();
    const mentions = mentionedIn(text, await listColleagues(tx)).map(({ id: account_id, name }) => {
      return { note_id: id, account_id, name, ...place, is_read: account_id === author.id ? 1 : 0 } as const;
    });
    if (mentions.length > 0) await tx.insertInto("mentions").values(mentions).execute();
    await markForIndexing(tx, conversation);
    return id;
  });
}

/** The oldest first. A note `is_unread` if it mentions `reader`, who has not had it on their screen yet. */
export async function notesOf(db: Sql, conversation: string, reader?: string) {
  const notes = await db
    .selectFrom("notes")
    .leftJoin("staff_accounts", "staff_accounts.id", "notes.author_id")
    .selectAll("notes")
    .select("staff_accounts.name")
    .where("conversation_id", "=", conversation)
    .orderBy("written_at")
    .execute();
  const all = await db.selectFrom("mentions").selectAll().where("conversation_id", "=", conversation).execute();
  return notes.map(({ id, author_id, author, name, text, written_at }) => {
    const mentions = all.filter((it) => it.note_id === id);
    return {
      id,
      at: iso(written_at),
      author: name ?? author,
      author_id,
      text,
      mentions: mentions.map((it) => ({ id: it.account_id, name: it.name })),
      is_unread: mentions.some((it) => it.account_id === reader && it.is_read === 0),
    };
  });
}

/** Up to a time, so that a note which arrives meanwhile stays unread. */
export async function markRead({ store }: Desk, conversation: string, reader: string, until: number): Promise<void> {
  await store.database.write([], (tx) =>
    tx
      .updateTable("mentions")
      .set({ is_read: 1 })
      .where("conversation_id", "=", conversation)
      .where("account_id", "=", reader)
      .where("written_at", "<=", until)
      .execute(),
  );
}

/** `by.isAdmin` may remove anyone's. */
export function removeNote(desk: Desk, conversation: string, id: string, by: { id?: string; isAdmin: boolean }) {
  return withConversation(desk.store.database, conversation, async (tx) => {
    const notes = tx.selectFrom("notes").select("author_id").where("conversation_id", "=", conversation);
    const note = await notes.where("id", "=", id).executeTakeFirst();
    if (!note) throw new GuichetError("not_found", "that conversation has no such note");
    if (note.author_id !== by.id && !by.isAdmin)
      throw new GuichetError("forbidden", "only its author or an admin may delete a note");
    await tx.deleteFrom("mentions").where("note_id", "=", id).execute();
    await tx.deleteFrom("notes").where("id", "=", id).execute();
    await markForIndexing(tx, conversation);
  });
}

/** What staff write about a customer is that customer's personal data too. */
export async function exportNotes({ store }: Desk, conversation: string) {
  const notes = await notesOf(store.database.sql, conversation);
  return { staff_notes: notes.map(({ at, author, text }) => ({ at, author, text })) };
}
