// A page of the conversations that a search finds, each with its excerpt.
import type { Database, Sql } from "../../../db/database.ts";
import type { Paging } from "../../../db/paging.ts";
import { listConversations } from "../conversations.ts";
import { excerptOf } from "./excerpt.ts";
import { findMatches } from "./matches.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Reference } from "./references.ts";

type Summary = Awaited<ReturnType<typeof listConversations>>["items"][number];

/** The last to change comes first. */
export async function searchConversations(database: Database, search: string, paging: Paging) {
  const { fits, references, isComplete } = await findMatches(database, search, paging);
  const { items, next } = await listConversations(database.sql, { fits }, paging);
  return { items: await withExcerpts(database.sql, items, search, references), next, is_complete: isComplete };
}

async function withExcerpts(db: Sql, found: Summary[], search: string, references: Reference[]) {
  if (found.length === 0) return [];
  const ids = found.map(({ id }) => id);
  const [passages, readers] = await Promise.all([
    passagesOf(db, ids),
    db.selectFrom("readers").select(["conversation_id", "email"]).where("conversation_id", "in", ids).execute(),
  ]);
  const addressLeftIn = new Map(readers.map((reader) => [reader.conversation_id, reader.email]));
  return found.map((summary) => {
    const { id, customer, address } = summary;
    const addresses = [customer?.email, address, addressLeftIn.get(id)];
    const person: Passage[] = [
      { source: "name", text: customer?.name ?? "" },
      ...addresses.map((text): Passage => ({ source: "address", text: text ?? "" })),
    ];
    const reference = references.find(({ column, key }) => key === (column === "id" ? id : customer?.id));
    return { ...summary, excerpt: excerptOf(search, { passages: passages.get(id) ?? [], person, reference }) };
  });
}
