import type { Generated } from "kysely";
import type { TaskKind } from "../../shop/records.ts";

/** What Guichet did to the shop, and what it asks of staff. */
export interface LedgerTables {
  /** `entry` is the whole entry, as JSON; `sequence` orders the entries of one customer. */
  ledger: {
    id: string;
    sequence: number;
    kind: string;
    state: string;
    at: number;
    order_id: string | null;
    customer_id: string | null;
    refunded: number;
    /** Null is the shop's, here and in `holds`. */
    currency: string | null;
    entry: string;
  };
  /** The stock changes of the entries that have not failed, so that a product's can be summed. */
  stock_moves: { entry_id: string; sku: string; change: number };
  /** `goods` is JSON. Format 1 has neither that nor `asked_at`. */
  holds: {
    id: string;
    order_id: string;
    customer_id: string;
    amount: number;
    currency: string | null;
    goods: string | null;
    asked_at: number | null;
    until: number;
  };
  counters: { name: string; value: number };
  tickets: {
    id: string;
    conversation_id: string;
    customer_id: string | null;
    reason: string;
    status: "open" | "resolved";
    opened_at: number;
  };
  staff_tasks: {
    id: string;
    kind: TaskKind;
    order_id: string | null;
    conversation_id: string | null;
    amount: number | null;
    opened_at: number;
    done_at: Generated<number | null>;
    done_by: Generated<string | null>;
    choice: Generated<string | null>;
  };
}

export const LEDGER_SCHEMA = [
  `create table ledger (
    id text primary key, sequence integer not null, kind text not null, state text not null, at bigint not null,
    order_id text, customer_id text, refunded bigint not null, entry text not null)`,
  "create index ledger_by_order on ledger (order_id)",
  "create index ledger_by_customer on ledger (customer_id, sequence)",
  "create index ledger_by_time on ledger (at, state, refunded)",
  "create table stock_moves (entry_id text not null, sku text not null, change bigint not null)",
  "create index stock_moves_by_sku on stock_moves (sku, change)",
  "create index stock_moves_by_entry on stock_moves (entry_id)",
  `create table holds (
    id text primary key, order_id text not null, customer_id text not null, amount bigint not null,
    until bigint not null)`,
  "create index holds_by_customer on holds (customer_id)",
  "create index holds_by_order on holds (order_id)",
  "create table counters (name text primary key, value bigint not null)",
  `create table tickets (
    id text primary key, conversation_id text not null, customer_id text, reason text not null, status text not null,
    opened_at bigint not null)`,
  "create index tickets_by_conversation on tickets (conversation_id)",
  "create index tickets_by_status on tickets (status, opened_at)",
  `create table staff_tasks (
    id text primary key, kind text not null, order_id text, conversation_id text, amount bigint,
    opened_at bigint not null, done_at bigint, done_by text, choice text)`,
  "create index staff_tasks_open on staff_tasks (opened_at, id) where done_at is null",
  "create index staff_tasks_done on staff_tasks (done_at, id) where done_at is not null",
];

export const HELD_GOODS_SCHEMA = [
  "alter table holds add column goods text",
  "alter table holds add column asked_at bigint",
];
