// Tags are free text. One exists for as long as a conversation has it.
import { sql } from "kysely";
import { withConversation } from "../../db/conversations.ts";
import type { Sql } from "../../db/database.ts";
import { normalTag, tagsOf } from "../../db/team.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

const MAX_TAGS = 20;
export const LISTED_TAGS = 200;

/** Adding one that is there already changes nothing. */
export async function addTag(desk: Desk, conversation: string, typed: string): Promise<void> {
  const tag = normalTag(typed);
  if (!/^[^\p{Cc}\p{Cs},]{1,40}$/u.test(tag))
    throw new GuichetError("bad_input", "a tag has 1 to 40 characters, and no comma");
  await withConversation(desk.store.database, conversation, async (tx, row) => {
    const present = (await tagsOf(tx, [row]))(row);
    if (present.includes(tag)) return;
    if (present.length >= MAX_TAGS) throw new GuichetError("conflict", `a conversation has at most ${MAX_TAGS} tags`);
    await tx.insertInto("conversation_tags").values({ conversation_id: conversation, tag }).execute();
  });
}

export async function removeTag(desk: Desk, conversation: string, typed: string): Promise<void> {
  await withConversation(desk.store.database, conversation, (tx) =>
    tx
      .deleteFrom("conversation_tags")
      .where("conversation_id", "=", conversation)
      .where("tag", "=", normalTag(typed))
      .execute(),
  );
}

/** The most used first. */
export function listTags(db: Sql) {
  return db
    .selectFrom("conversation_tags")
    .select(["tag", sql<number>`count(*)`.as("conversations")])
    .groupBy("tag")
    .orderBy("conversations", "desc")
    .orderBy("tag")
    .limit(LISTED_TAGS)
    .execute();
}
