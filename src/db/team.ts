// What the inbox and the team's own module both need to know of assignment, tags and who has read what.
import { sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import type { Sql } from "./database.ts";

/** A conversation that is no longer open starts afresh if it is handed off again. */
export const OUT_OF_QUEUE = { assignee_id: null, is_urgent: 0, snoozed_until: null } as const;

/** Null too if the account has been removed, so a removal has nothing to update and cannot race an assignment. */
export const ASSIGNEE = sql<string | null>`(select id from staff_accounts where id = conversations.assignee_id)`;

/** The column's new value, for an update. The journal knows staff by name, and no two accounts share one. */
export function assignedIfFree(staff: string) {
  return {
    assignee_id: sql<string | null>`coalesce(${ASSIGNEE}, (select id from staff_accounts where name = ${staff}))`,
  };
}

export function listColleagues(db: Sql) {
  return db.selectFrom("staff_accounts").select(["id", "name"]).orderBy("name").execute();
}

export async function assigneesOf<Row extends { assignee_id: string | null }>(db: Sql, rows: Row[]) {
  const colleagues = rows.some((row) => row.assignee_id !== null) ? await listColleagues(db) : [];
  return (row: Row) => colleagues.find(({ id }) => id === row.assignee_id) ?? null;
}

/** "Late  Parcel" and "late parcel" are one tag. */
export function normalTag(typed: string): string {
  return typed.trim().replace(/\s+/g, " ").toLowerCase().normalize("NFC");
}

export function taggedWith(db: Sql, tag: string) {
  return db.selectFrom("conversation_tags").select("conversation_id").where("tag", "=", normalTag(tag));
}

export async function tagsOf(db: Sql, conversations: { id: string }[]) {
  const ids = conversations.map(({ id }) => id);
  const tags = db.selectFrom("conversation_tags").selectAll().where("conversation_id", "in", ids).orderBy("tag");
  const rows = ids.length === 0 ? [] : await tags.execute();
  return ({ id }: { id: string }) => rows.filter((row) => row.conversation_id === id).map(({ tag }) => tag);
}

/** Throws `unseen_message` if the customer has written after the message numbered `seen`. */
export async function requireCustomerSeen(db: Sql, conversation: string, seen: number | undefined): Promise<void> {
  if (seen === undefined) return;
  const later = db.selectFrom("events").where("conversation_id", "=", conversation).where("position", ">", seen);
  if (await later.select("position").where("type", "=", "message").limit(1).executeTakeFirst())
    throw new GuichetError("unseen_message", "the customer has written since the last message that you read");
}
