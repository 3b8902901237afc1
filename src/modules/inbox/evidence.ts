// The files that customers sent. The gate counts only that there was a photo, so staff who approve must see it.
import { sql } from "kysely";
import type { Sql } from "../../db/database.ts";
import { holds } from "../../db/search.ts";
import type { Attachment } from "../../runtime/index.ts";

/** Returns a function that gives the files of one of these conversations, in the order in which they were sent. */
export async function evidenceIn(db: Sql, conversations: string[]) {
  const messages = db
    .selectFrom("events")
    .select(["conversation_id", "body"])
    .where("conversation_id", "in", conversations)
    .where("type", "=", "message")
    .where(holds(sql`body`, '"attachments":'))
    .orderBy("position");
  const rows = conversations.length === 0 ? [] : await messages.execute();

  return (conversation: string) => {
    const own = rows.filter((row) => row.conversation_id === conversation);
    const files = own.flatMap(({ body }): Attachment[] => JSON.parse(body).attachments ?? []);
    const distinct = new Map(files.map(({ id, mediaType, name }) => [id, { id, media_type: mediaType, name }]));
    return [...distinct.values()];
  };
}
