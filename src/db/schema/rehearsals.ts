import type { Generated } from "kysely";
import type { Dialect } from "../database.ts";

export const REHEARSAL_SOURCES = ["csv", "mbox", "conversations"] as const;
export const REHEARSAL_STATUSES = ["ready", "running", "stopped", "done"] as const;
export const REHEARSAL_STOPS = ["staff", "cap", "day_budget", "failure"] as const;
export const REHEARSAL_OUTCOMES = ["answered", "proposed", "needs_approval", "handed_off", "unanswered"] as const;
/** `stand_in` is guided mode in the place of a model that failed. `code` gave a plain answer, and needed none. */
export const REHEARSAL_PLAYERS = ["model", "guide", "stand_in", "code"] as const;

/** `usd` is what the models with a known price cost. The others' use is in `unpriced_tokens`. */
type Spent = { usd: Generated<number>; tokens: Generated<number>; unpriced_tokens: Generated<number> };

export interface RehearsalTables {
  rehearsals: Spent & {
    id: string;
    source: (typeof REHEARSAL_SOURCES)[number];
    file_name: string | null;
    /** JSON: how the source was read, and what was left out of it. */
    reading: string;
    author: string;
    created_at: number;
    status: (typeof REHEARSAL_STATUSES)[number];
    stopped_by: (typeof REHEARSAL_STOPS)[number] | null;
    uses_model: Generated<0 | 1>;
    cap_usd: number | null;
    /** Rises at each start. A job goes on only while this is the number that it was given. */
    starts: Generated<number>;
  };
  rehearsal_tickets: Spent & {
    rehearsal_id: string;
    position: number;
    /** These three say whose words it holds, for erasure. */
    sender: string | null;
    customer_id: string | null;
    conversation_id: string | null;
    /** JSON: what the customer wrote. */
    content: string;
    /** Null until it has been played, like all that follows. */
    outcome: (typeof REHEARSAL_OUTCOMES)[number] | null;
    intent: string | null;
    played_by: (typeof REHEARSAL_PLAYERS)[number] | null;
    /** JSON: the action that was proposed, without its words, so that totals need not read those. */
    action: string | null;
    /** JSON: the reply, the recap and the calls. */
    answer: string | null;
  };
}

const SPENT = `usd double precision not null default 0, tokens bigint not null default 0,
  unpriced_tokens bigint not null default 0`;

export function rehearsalSchema(_dialect: Dialect): string[] {
  return [
    `create table rehearsals (
      id text primary key, source text not null, file_name text, reading text not null, author text not null,
      created_at bigint not null, status text not null, stopped_by text, uses_model integer not null default 0,
      cap_usd double precision, starts integer not null default 0, ${SPENT})`,
    "create index rehearsals_by_time on rehearsals (created_at, id)",
    `create table rehearsal_tickets (
      rehearsal_id text not null, position integer not null, sender text, customer_id text, conversation_id text,
      content text not null, outcome text, intent text, played_by text, action text, answer text, ${SPENT},
      primary key (rehearsal_id, position))`,
    "create index rehearsal_tickets_by_conversation on rehearsal_tickets (conversation_id)",
  ];
}
