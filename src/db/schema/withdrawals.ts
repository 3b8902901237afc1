export const WITHDRAWAL_STATUSES = [
  /** No order has been changed for it, and staff have a ticket. */
  "unmatched",
  "awaiting_approval",
  /** The order is being stopped, or its return is open. */
  "accepted",
  "rejected",
  /** Its approval expired or became void, so staff have it again. */
  "lapsed",
] as const;

/** Why a notice has not been acknowledged. */
export const ACKNOWLEDGEMENT_FAILURES = ["no_mail_server", "no_address", "rate_limited", "send_failed"] as const;

export interface WithdrawalTables {
  /** Notices of withdrawal, as they were given. */
  withdrawals: {
    id: string;
    /** Null once the conversation is erased, and so are `name`, `email` and `items`. */
    conversation_id: string | null;
    given_at: number;
    name: string | null;
    /** The one that a guest gave. A customer who was signed in is written to at the address on record. */
    email: string | null;
    /** As it was given, so it may be no order's. */
    order_number: string;
    /** In words. Null is the whole order. */
    items: string | null;
    /** 0 if it was typed by someone who had not signed in. */
    is_verified: 0 | 1;
    status: (typeof WITHDRAWAL_STATUSES)[number];
    /** These three say what it was last carried out on, or sent for approval on. */
    customer_id: string | null;
    order_id: string | null;
    proposal_id: string | null;
    matched_by: string | null;
    acknowledged_at: number | null;
    acknowledgement_failure: (typeof ACKNOWLEDGEMENT_FAILURES)[number] | null;
  };
}

export const WITHDRAWAL_SCHEMA = [
  `create table withdrawals (
    id text primary key, conversation_id text, given_at bigint not null, name text, email text,
    order_number text not null, items text, is_verified integer not null, status text not null, customer_id text,
    order_id text, proposal_id text, matched_by text, acknowledged_at bigint, acknowledgement_failure text)`,
  "create index withdrawals_by_time on withdrawals (given_at, id)",
  "create index withdrawals_by_conversation on withdrawals (conversation_id)",
  "create index withdrawals_by_proposal on withdrawals (proposal_id)",
];
