import type { Generated } from "kysely";
import type { Dialect } from "../database.ts";

export const RATINGS = ["good", "bad"] as const;
export type RatingValue = (typeof RATINGS)[number];

/** Only the first two are resolved. `unknown` is what silence counts as. */
export type Resolution = "by_assistant" | "with_staff" | "open" | "rated_bad" | "unknown";

export interface ReportTables {
  /** The latest rating of the conversation `id`. `position` is how many events its journal had then. */
  ratings: { id: string; value: RatingValue; comment: string | null; position: number; rated_at: number };
  /** What the reports count of each conversation. Erasure takes away the id and the exact times, and leaves the rest. */
  conversation_facts: {
    conversation_id: string | null;
    /** Grows with each change to the conversation, so that a count that was overtaken is made again. */
    version: Generated<number>;
    is_stale: Generated<0 | 1>;
    /** That of the customer's first message. Null until it is counted, and if they never wrote. */
    hour: number | null;
    channel: string | null;
    intent: string | null;
    outcome: Resolution | null;
    rating: RatingValue | null;
    /** What has come of the first hand-off that was asked for. */
    handoff: "answered" | "waiting" | "unanswered" | null;
    waiting_since: number | null;
    staff_resolved_at: number | null;
    assistant_response_ms: number | null;
    staff_response_ms: number | null;
    resolution_ms: number | null;
    /** Tokens by model, as JSON. They are priced when they are read. */
    usage: string | null;
  };
}

export function reportSchema(_dialect: Dialect): string[] {
  return [
    `create table ratings (
    id text primary key, value text not null, comment text, position integer not null, rated_at bigint not null)`,
    "create index ratings_by_time on ratings (rated_at, id)",
    `create table conversation_facts (
    conversation_id text unique, version integer not null default 0, is_stale integer not null default 1, hour bigint,
    channel text, intent text, outcome text, rating text, handoff text, waiting_since bigint, staff_resolved_at bigint,
    assistant_response_ms bigint, staff_response_ms bigint, resolution_ms bigint, usage text)`,
    "create index facts_by_hour on conversation_facts (hour)",
    "create index facts_stale on conversation_facts (version) where is_stale = 1",
    // Earlier conversations are only listed here. Their journals are read later, in the background.
    "insert into conversation_facts (conversation_id) select id from conversations where status <> 'run'",
  ];
}
