export type DraftOutcome = "unchanged" | "edited" | "replaced" | "unused";

/** What the assistant writes for staff. */
export interface AssistTables {
  /** A row for each conversation that went to staff because of draft mode, until they hand it back. */
  reply_drafts: {
    conversation_id: string;
    channel: string;
    intent: string;
    /** Where the journal stood when a draft was last asked for. Null once staff have answered. */
    asked_at_position: number | null;
    /** Null while it is being written. */
    body: string | null;
  };
  /** What staff did with each draft. It names no one, so it outlives an erasure. */
  draft_outcomes: { at: number; channel: string; intent: string; outcome: DraftOutcome };
  /** Each covers the first `length` events of its conversation. */
  summaries: { conversation_id: string; locale: string; length: number; text: string };
}

export const ASSIST_SCHEMA = [
  `create table reply_drafts (
    conversation_id text primary key, channel text not null, intent text not null, asked_at_position integer, body text)`,
  "create table draft_outcomes (at bigint not null, channel text not null, intent text not null, outcome text not null)",
  "create index draft_outcomes_by_time on draft_outcomes (at)",
  `create table summaries (
    conversation_id text not null, locale text not null, length integer not null, text text not null,
    primary key (conversation_id, locale))`,
];
