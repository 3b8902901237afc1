/** How a customer reaches their conversations from several browsers. Only a token's SHA-256 is kept. */
export interface CustomerAccessTables {
  /** A browser in which a customer has signed in by code. */
  customer_sessions: { hash: string; customer_id: string; expires_at: number };
  /** One browser's token for one conversation. `session` is the hash of the session that it ends with, if any. */
  customer_tokens: { hash: string; conversation_id: string; session: string | null; expires_at: number };
}

export const CUSTOMER_ACCESS_SCHEMA = [
  "create table customer_sessions (hash text primary key, customer_id text not null, expires_at bigint not null)",
  `create table customer_tokens (
    hash text primary key, conversation_id text not null, session text, expires_at bigint not null)`,
  "create index customer_tokens_by_conversation on customer_tokens (conversation_id)",
  "create index customer_tokens_by_session on customer_tokens (session)",
];
