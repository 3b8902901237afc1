/** How often something happened in the hour that starts at `hour`. It names no one, so it outlives an erasure. */
type Tally = { hour: number; metric: string; label: string; amount: number };

/** Staff's side of the desk. */
export interface StaffTables {
  /** `password` is a salted scrypt hash. */
  staff_accounts: {
    id: string;
    email: string;
    name: string;
    role: "admin" | "agent";
    password: string;
    created_at: number;
  };
  /** Only a session's SHA-256 is kept, so a copy of the database signs nobody in. */
  staff_sessions: { hash: string; account_id: string; expires_at: number };
  /** Tries at a password, by a hash of the account or the address, counted until `until`. */
  staff_tries: { key: string; tries: number; until: number };
  /** A row for each switch that is on. */
  switches: { name: string; staff: string; since: number };
  /** Appends only ever insert here, so that they never wait for each other. A periodic job folds the rows into `tallies`. */
  fresh_tallies: Tally;
  tallies: Tally;
  /** Models' use. Each call adds a row, for the same reason, and a periodic job folds those of one hour and model together. */
  spend: {
    hour: number;
    model: string;
    conversations: number;
    calls: number;
    input: number;
    output: number;
    cache_read: number;
    cache_write: number;
    /** Whose share a single call counts against. Null in hourly rows, and before format 7. */
    holder: string | null;
  };
}

export const STAFF_SCHEMA = [
  `create table staff_accounts (
    id text primary key, email text not null unique, name text not null unique, role text not null, password text not null,
    created_at bigint not null)`,
  "create table staff_sessions (hash text primary key, account_id text not null, expires_at bigint not null)",
  "create table staff_tries (key text primary key, tries integer not null, until bigint not null)",
  "create table switches (name text primary key, staff text not null, since bigint not null)",
  "create index staff_tasks_by_conversation on staff_tasks (conversation_id)",
  "create table fresh_tallies (hour bigint not null, metric text not null, label text not null, amount bigint not null)",
  `create table tallies (
    hour bigint not null, metric text not null, label text not null, amount bigint not null,
    primary key (hour, metric, label))`,
  `create table spend (
    hour bigint not null, model text not null, conversations bigint not null, calls bigint not null,
    input bigint not null, output bigint not null, cache_read bigint not null, cache_write bigint not null)`,
  "create index spend_by_hour on spend (hour, model)",
];
