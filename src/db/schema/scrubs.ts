export interface ScrubTables {
  /** Erasures whose bytes may still be in a SQLite file. `rewrite` is 0 when emptying the write-ahead log will do. */
  pending_scrubs: { id: string; rewrite: 0 | 1 };
}

export const SCRUB_SCHEMA = [
  "create table pending_scrubs (id text primary key, rewrite integer not null)",
  // What was erased in format 1 was never overwritten.
  "insert into pending_scrubs select 'format 1', 1 from shop where published > 0",
];
