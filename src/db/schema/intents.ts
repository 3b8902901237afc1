/** An index of the journal: the external actions that have begun and are not settled. */
export interface IntentTables {
  intents: { id: string; conversation_id: string; started_at: number; body: string };
  /** `name` is a hash of the lock's, which may hold any text. */
  intent_locks: { name: string; intent_id: string; conversation_id: string };
}

export const INTENT_SCHEMA = [
  `create table intents (
    id text primary key, conversation_id text not null, started_at bigint not null, body text not null)`,
  "create index intents_by_conversation on intents (conversation_id)",
  `create table intent_locks (
    name text not null, intent_id text not null, conversation_id text not null, primary key (name, intent_id))`,
  "create index intent_locks_by_conversation on intent_locks (conversation_id)",
];
