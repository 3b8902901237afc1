// Conversations as staff list them.
import type { Ticket } from "../../shop/records.ts";
import type { Person } from "./customers.ts";
import type { Page, Paging } from "./paging.ts";

/** `open` is for staff to deal with, from a hand-off until they resolve it. `run` is the refund coordinator's work. */
export const INBOX_STATUSES = ["open", "assistant", "resolved", "run"] as const;
export type InboxStatus = (typeof INBOX_STATUSES)[number];

/** `silence` is no success: the customer was answered and left, satisfied or not. A hand-off outranks an action. */
export const OUTCOMES = ["action", "silence", "handoff"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const REFUND_STATUSES = [
  "refunded",
  /** Booked, and not yet paid by the payment service. */
  "pending",
  "awaiting_approval",
  /** By the shop's rules, or because the model failed. */
  "refused",
  /** How an approval ended without the refund. */
  "rejected",
  "expired",
  "void",
  /** The payout failed, and staff gave it up. */
  "dropped",
  /** The run is under way, or was interrupted before it booked anything. */
  "unfinished",
] as const;

/** What has become of a refund that staff started. */
export interface RefundRun {
  status: (typeof REFUND_STATUSES)[number];
  order_id: string;
  /** A decimal string. Null if no amount was ever booked or held. */
  amount: string | null;
  /** The code of a refusal. */
  reason: string | null;
}

export interface ConversationSummary {
  id: string;
  /** Null until someone has spoken. */
  status: InboxStatus | null;
  outcome: Outcome | null;
  customer: Person | null;
  withHuman: boolean;
  /** Who last took it, answered it or resolved it. */
  staff: string | null;
  /** Why it was last handed off. */
  reason: string | null;
  /** The start of the last message from the customer or from staff. */
  preview: string | null;
  /** Only a `run` has one. */
  refund: RefundRun | null;
  /** Since when the customer has been waiting for a person's answer. */
  waitingSince: number | null;
  openedAt: number;
  updatedAt: number;
}

export interface InboxFilter {
  status?: InboxStatus;
  customerId?: string;
  /** Part of a customer's name or address, or the whole id of a customer, an order, a ticket or a conversation. */
  search?: string;
}

/** How much waits for staff. */
export interface Workload {
  conversations: number;
  /** Those of the conversations in which the customer has had no answer yet. */
  unanswered: number;
  approvals: number;
  tasks: number;
}

export interface InboxStore {
  /** The last to change comes first. */
  list(filter: InboxFilter, paging: Paging): Promise<Page<ConversationSummary>>;
  get(id: string): Promise<ConversationSummary | undefined>;
  tickets(id: string): Promise<Ticket[]>;
  workload(now: number): Promise<Workload>;
  /** Closes its tickets. Does nothing if it has been handed off again meanwhile. */
  markResolved(id: string, staff: string, at: number): Promise<void>;
}
