import { GuichetError } from "../runtime/index.ts";
import type { Query } from "./driver.ts";
import { keyOf } from "./keys.ts";

export async function conversationsOf(query: Query, user: string): Promise<string[]> {
  const ids = await query(
    "select id_json as value from guichet_store_conversations where user_id = ? order by opened_at, conversation",
    [keyOf(user)],
  );
  return ids.map((id): string => JSON.parse(id));
}

/** Runs inside a transaction. */
export async function eraseConversation(query: Query, id: string): Promise<void> {
  const key = [keyOf(id)];
  // This comes first because it waits for any writer, and keeps later ones out.
  await query("delete from guichet_store_conversations where conversation = ?", key);

  // Without its journal, nobody could settle an intent, or give back what an approval holds.
  const [intent] = await query("select id as value from guichet_store_intents where conversation = ?", key);
  if (intent) throw new GuichetError("conflict", `conversation ${id} has the intent ${intent}: settle it first`);
  const [approval] = await query(
    "select id as value from guichet_store_approvals where conversation = ? and is_waiting = 1",
    key,
  );
  if (approval) throw new GuichetError("conflict", `conversation ${id} has the approval ${approval}: decide it first`);

  await query("delete from guichet_store_approvals where conversation = ?", key);
  await query("delete from guichet_store_events where conversation = ?", key);
}
