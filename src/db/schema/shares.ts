/** What keeps one person from using up what others need, and what tells staff of it. */
export interface ShareTables {
  /** The last time that a holder reached a share. `holder_id` is empty for guests as a whole. */
  share_alerts: {
    share: string;
    holder_kind: "customer" | "address" | "staff" | "guests";
    holder_id: string;
    conversation_id: string | null;
    at: number;
    is_seen: 0 | 1;
  };
  /** When webhooks were last told of each share. */
  share_announcements: { share: string; at: number };
  /** What a customer, an address or all guests have used of a model today, less the calls that `spend` still names. */
  holder_spend: {
    day: number;
    holder: string;
    model: string;
    calls: number;
    input: number;
    output: number;
    cache_read: number;
    cache_write: number;
  };
  /** The browsers in which a member of staff has signed in. Only the SHA-256 of each one's cookie is kept. */
  staff_devices: { hash: string; account_id: string; expires_at: number };
}

export const SHARE_SCHEMA = [
  `create table share_alerts (
    share text not null, holder_kind text not null, holder_id text not null, conversation_id text, at bigint not null,
    is_seen integer not null, primary key (share, holder_kind, holder_id))`,
  "create table share_announcements (share text primary key, at bigint not null)",
  "create table staff_devices (hash text primary key, account_id text not null, expires_at bigint not null)",
  "alter table sign_in_codes add column asker text",
  "alter table spend add column holder text",
  `create table holder_spend (
    day bigint not null, holder text not null, model text not null, calls bigint not null, input bigint not null,
    output bigint not null, cache_read bigint not null, cache_write bigint not null, primary key (day, holder, model))`,
];
