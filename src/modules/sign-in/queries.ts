import type { Sql } from "../../db/database.ts";

export interface CodeRequest {
  id: string;
  conversation: string;
  email: string;
  asker: string | null;
  askedAt: number;
  triesLeft: number;
}

const VOID = { tries_left: 0, hash: null };

function requests(db: Sql) {
  return db
    .selectFrom("sign_in_codes")
    .select([
      "id",
      "conversation_id as conversation",
      "email",
      "asker",
      "asked_at as askedAt",
      "tries_left as triesLeft",
    ]);
}

export function findRequest(db: Sql, id: string): Promise<CodeRequest | undefined> {
  return requests(db).where("id", "=", id).executeTakeFirst();
}

/** Those of the same conversation, and those for the same address. */
export function relatedRequests(
  db: Sql,
  { conversation, email }: Pick<CodeRequest, "conversation" | "email">,
): Promise<CodeRequest[]> {
  return requests(db)
    .where((eb) => eb("conversation_id", "=", conversation).or("email", "=", email))
    .execute();
}

/** Stores a request, and voids the conversation's earlier codes. */
export async function replaceRequest(
  tx: Sql,
  { id, conversation, email, asker, askedAt, triesLeft }: CodeRequest,
): Promise<void> {
  await tx.updateTable("sign_in_codes").set(VOID).where("conversation_id", "=", conversation).execute();
  await tx
    .insertInto("sign_in_codes")
    .values({ id, conversation_id: conversation, email, asker, asked_at: askedAt, tries_left: triesLeft })
    .execute();
}

/** Whether the conversation has a code, asked for after `since`, that has tries left. */
export async function awaitsCode(db: Sql, conversation: string, since: number): Promise<boolean> {
  const live = requests(db).where("conversation_id", "=", conversation).where("tries_left", ">", 0);
  return (await live.where("asked_at", ">", since).executeTakeFirst()) !== undefined;
}

export async function setCode(
  tx: Sql,
  id: string,
  { customer, hash }: { customer: string; hash: string },
): Promise<void> {
  await tx.updateTable("sign_in_codes").set({ customer_id: customer, hash }).where("id", "=", id).execute();
}

/** Uses up one try of the conversation's code, if it was asked for after `since` and has any left. */
export function spendTry(tx: Sql, conversation: string, since: number) {
  return tx
    .updateTable("sign_in_codes")
    .set((eb) => ({ tries_left: eb("tries_left", "-", 1) }))
    .where("conversation_id", "=", conversation)
    .where("asked_at", ">", since)
    .where("tries_left", ">", 0)
    .returning(["id", "customer_id as customer", "hash"])
    .executeTakeFirst();
}

/** False if the code was used already. */
export async function useCode(tx: Sql, id: string): Promise<boolean> {
  const unused = tx.updateTable("sign_in_codes").where("id", "=", id).where("hash", "is not", null);
  return (await unused.set(VOID).executeTakeFirst()).numUpdatedRows > 0;
}
