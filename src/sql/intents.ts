// Keeps the unsettled intents in step with the journal, within each append's transaction.
import type { Intent, JournalEvent } from "../runtime/index.ts";
import type { Query } from "./driver.ts";
import { keyOf, placeholders } from "./keys.ts";

export async function listIntents(query: Query, locks?: readonly string[]): Promise<Intent[]> {
  if (locks?.length === 0) return [];
  const holding = locks
    ? `where id in (select intent from guichet_store_intent_locks where name in ${placeholders(1, locks.length)})`
    : "";
  const bodies = await query(
    `select body as value from guichet_store_intents ${holding} order by started_at, id`,
    locks?.map(keyOf),
  );
  return bodies.map((body): Intent => JSON.parse(body));
}

/**
 * The proposal of the first grant that an intent keeps out, counting the intents that earlier events start and end.
 * A grant and an intent are both stored under their locks, so neither can slip past the other.
 */
export async function blockedGrant(query: Query, events: readonly JournalEvent[]): Promise<string | undefined> {
  const locksOf = (event: JournalEvent) => (event.type === "granted" && event.locks) || [];
  const stored = await listIntents(query, events.flatMap(locksOf));
  const holders = new Map(stored.map(({ id, locks }) => [id, locks]));
  const isHeld = (lock: string) => [...holders.values()].some((locks) => locks.includes(lock));
  for (const event of events) {
    if (event.type === "granted" && locksOf(event).some(isHeld)) return event.proposal;
    const change = changeIn(event);
    if (change) holders.set(change.id, change.intent?.locks ?? []);
  }
  return undefined;
}

export async function trackIntents(query: Query, conversation: string, event: JournalEvent): Promise<void> {
  const change = changeIn(event);
  if (!change) return;
  const id = keyOf(change.id);
  const dropped = await query("delete from guichet_store_intents where id = ? returning id as value", [id]);
  if (dropped.length > 0) await query("delete from guichet_store_intent_locks where intent = ?", [id]);

  const { intent } = change;
  if (!intent) return;
  const row = [id, conversation, intent.startedAt, JSON.stringify(intent)];
  await query("insert into guichet_store_intents values (?, ?, ?, ?)", row);
  const held = [...new Set(intent.locks)].map((lock) => [id, keyOf(lock)]);
  if (held.length > 0)
    await query(`insert into guichet_store_intent_locks values ${placeholders(held.length, 2)}`, held.flat());
}

/** With no `intent`, the event ends the one that has this id. */
function changeIn(event: JournalEvent): { id: string; intent?: Intent } | undefined {
  if (event.type === "committed" || event.type === "closed") return { id: event.proposal };
  if ((event.type === "started" || event.type === "unknown") && event.intent)
    return { id: event.proposal, intent: event.intent };
  return undefined;
}
