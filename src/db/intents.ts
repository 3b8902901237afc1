// Keeps the unsettled intents in step with the journal, within each append's transaction.
import { createHash } from "node:crypto";
import { GuichetError, type Intent, type JournalEvent } from "../runtime/index.ts";
import { compiled } from "./compiled.ts";
import type { Sql } from "./database.ts";

const selectHolder = compiled((db, { names }: { names: string[] }) =>
  db.selectFrom("intent_locks").select("intent_id").where("name", "in", names).limit(1),
);
const deleteIntent = compiled((db, { id }: { id: string }) =>
  db.deleteFrom("intents").where("id", "=", id).returning("conversation_id"),
);

/** A grant and an intent are both stored under their locks, so neither can slip past the other. */
export async function trackIntents(tx: Sql, event: JournalEvent): Promise<void> {
  if (event.type === "granted" && event.locks?.length) {
    const [holder] = await selectHolder(tx, { names: event.locks.map(hashOf) });
    if (holder) throw new GuichetError("lock_held", `the intent ${holder.intent_id} holds a lock of ${event.proposal}`);
  }
  if (event.type === "unknown" || event.type === "committed" || event.type === "closed")
    await dropIntent(tx, event.proposal);
  if ((event.type === "started" || event.type === "unknown") && event.intent) await addIntent(tx, event.intent);
}

export async function listIntents(db: Sql, locks?: readonly string[]): Promise<Intent[]> {
  if (locks?.length === 0) return [];
  let query = db.selectFrom("intents").select("body").orderBy("started_at").orderBy("id");
  if (locks) {
    const holders = db.selectFrom("intent_locks").select("intent_id").where("name", "in", locks.map(hashOf));
    query = query.where("id", "in", holders);
  }
  return (await query.execute()).map((row): Intent => JSON.parse(row.body));
}

/** Erasing a conversation frees its intents' locks, which must not happen while a commit is still running. */
export async function refuseIfActing(tx: Sql, conversations: string[]): Promise<void> {
  const rows = await tx.selectFrom("intents").select("body").where("conversation_id", "in", conversations).execute();
  const intents = rows.map((row): Intent => JSON.parse(row.body));
  const running = intents.find(({ status, overdueAt }) => status === "running" && Date.now() < overdueAt);
  if (running) throw new GuichetError("busy", `${running.tool} is still running in ${running.conversation}: try again`);
}

/**
 * Format 1 kept no intents. This lists those that its journals left with no outcome, for a sweep to find. They hold no
 * locks until then, since a server of format 1 may yet settle one, and would never free them.
 */
export async function indexInterruptedIntents(tx: Sql): Promise<void> {
  const having = tx.selectFrom("events").select("conversation_id").distinct().where("type", "=", "started");
  for (const { conversation_id: conversation } of await having.execute()) {
    const rows = await tx
      .selectFrom("events")
      .select("body")
      .where("conversation_id", "=", conversation)
      .orderBy("position")
      .execute();
    const events = rows.map((row): JournalEvent => JSON.parse(row.body));
    for (const intent of interruptedIn(conversation, events)) await addIntent(tx, intent);
  }
}

function interruptedIn(conversation: string, events: JournalEvent[]): Intent[] {
  const intents = new Map<string, Intent>();
  const proposals = new Map(events.filter((it) => it.type === "proposed").map((it) => [it.proposal.id, it.proposal]));
  let user: string | null = null;
  for (const event of events) {
    if (event.type === "opened" || event.type === "signed_in") user = event.user;
    if (event.type === "unknown" || event.type === "committed") intents.delete(event.proposal);
    const proposal = event.type === "started" && proposals.get(event.proposal);
    if (!proposal) continue;
    const { id, tool, recap, total } = proposal;
    const times = { startedAt: event.at, overdueAt: event.at };
    intents.set(id, { id, conversation, user, tool, recap, total, status: "running", locks: [], ...times });
  }
  return [...intents.values()];
}

async function addIntent(tx: Sql, intent: Intent): Promise<void> {
  const { id, conversation: conversation_id, startedAt, locks } = intent;
  await tx
    .insertInto("intents")
    .values({ id, conversation_id, started_at: startedAt, body: JSON.stringify(intent) })
    .execute();
  const held = [...new Set(locks)].map((lock) => ({ name: hashOf(lock), intent_id: id, conversation_id }));
  if (held.length > 0) await tx.insertInto("intent_locks").values(held).execute();
}

async function dropIntent(tx: Sql, id: string): Promise<void> {
  const [dropped] = await deleteIntent(tx, { id });
  if (!dropped) return;
  await tx
    .deleteFrom("intent_locks")
    .where("conversation_id", "=", dropped.conversation_id)
    .where("intent_id", "=", id)
    .execute();
}

function hashOf(lock: string): string {
  return createHash("sha256").update(lock).digest("base64url");
}
