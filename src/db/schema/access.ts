import type { Generated } from "kysely";

/** Who may use which conversation, and how to reach them. */
export interface AccessTables {
  /** Only a token's SHA-256 is kept, so a copy of the database opens no conversation. */
  conversation_tokens: { conversation_id: string; hash: string; expires_at: number };
  /** Each request for a one-time code, kept for a day. `hash` is keyed, and is set only when a code is mailed. */
  sign_in_codes: {
    id: string;
    conversation_id: string;
    email: string;
    asked_at: number;
    tries_left: number;
    customer_id: Generated<string | null>;
    hash: Generated<string | null>;
    /** A keyed hash of the network address that asked. Null before format 7. */
    asker: string | null;
  };
  /** `told` is the last message that the customer has read or been mailed; `email` is one that a guest left. */
  readers: { conversation_id: string; told: Generated<number>; email: Generated<string | null> };
}

export const ACCESS_SCHEMA = [
  "create table conversation_tokens (conversation_id text primary key, hash text not null, expires_at bigint not null)",
  `create table sign_in_codes (
    id text primary key, conversation_id text not null, email text not null, asked_at bigint not null,
    tries_left integer not null, customer_id text, hash text)`,
  "create index sign_in_codes_by_conversation on sign_in_codes (conversation_id)",
  "create index sign_in_codes_by_email on sign_in_codes (email)",
  "create table readers (conversation_id text primary key, told integer not null default 0, email text)",
];
