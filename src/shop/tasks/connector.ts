// A connector does tasks in staff's place, at another service. Whatever it cannot finish goes back to them.
import type { Json } from "../../runtime/index.ts";
import type { ConnectorStatus, LedgerEntry } from "../entry.ts";
import type { PresentOrder } from "../ledger.ts";
import type { Currency } from "../money.ts";
import type { TaskKind } from "../records.ts";

export interface Connector {
  /** In lower case. It is stored with each task, and ends the path of its webhook, `/v1/webhooks/NAME`. */
  readonly name: string;
  /**
   * The request that would do this task, or undefined to leave the task to others. It runs inside the action's
   * transaction, so it must call nothing. The request outlives an erased customer: put nothing personal in it.
   */
  plan(task: NewTask): { [field: string]: Json } | undefined;
  /**
   * Sends the request, or asks what became of it. It is called again for as long as it reports `open`, perhaps by
   * several processes at once, and must take effect once. Throw when you cannot tell how things stand.
   */
  attempt(task: ConnectorTask, attempt: Attempt): Promise<TaskReport>;
  /** Checks a webhook's signature, throwing a `GuichetError` "unauthorized" if it is bad, and says what it means. */
  webhook?(request: WebhookRequest, now: number): Promise<TaskUpdate[]>;
}

export interface NewTask {
  /** The same on every attempt, so it serves as an idempotency key. */
  id: string;
  /**
   * `pay_refund`, `fulfil_order` (a link to pay at), `stop_order`, `update_order` (its address), `receive_return` or
   * `ship_replacement` (the entry's goods again, free of charge).
   */
  kind: TaskKind;
  /** What is to be paid back or collected, in minor units of `currency`. Null if the task moves no money. */
  amount: number | null;
  /** The order's, which need not be the shop's. */
  currency: Currency;
  /** The ledger entry that calls for the task. A refund's `paymentRef` is the payment that it can go back on. */
  entry: LedgerEntry;
  /** In `plan`, the order as it was before that entry. In `attempt`, the order as it is now. */
  order: PresentOrder;
}

export interface ConnectorTask extends NewTask {
  /** What `plan` returned. */
  request: Json;
  /** What `markSent` stored, once an attempt has called it. */
  sent?: { at: number; request: Json };
  /** The first `ref` that was reported. */
  ref?: string;
}

export interface Attempt {
  now: number;
  /**
   * Records that a call is about to be made, for a service that takes no idempotency key. It returns true to one
   * caller only, who may then make the call.
   */
  markSent(request?: Json): Promise<boolean>;
  /** Takes that mark back. Call it only if your call surely had no effect. */
  unmarkSent(): Promise<void>;
}

export interface TaskReport {
  /** `open` asks for another attempt later. `failed` and `unknown` hand the task to staff. */
  status: ConnectorStatus;
  /** The service's id for what the task made. */
  ref?: string;
  /** Why it failed or is unknown, for staff. */
  cause?: string;
  /** Where the customer can pay for an order placed in chat. */
  link?: string;
  /** What the customer paid at that link, in minor units. */
  payment?: { ref: string; amount: number };
  /** With a `payment`: the service has the order from now on, and ships it. The mirror already shows it as paid. */
  keepsOrder?: boolean;
  /** With `done`, for a return: the shop has turned it down. */
  isDeclined?: boolean;
  /** For a refund: the service has taken those of its goods that had not left off the order, so staff need not. */
  stopsGoods?: boolean;
}

/** The body is as it was sent, since signatures are made over that. */
export interface WebhookRequest {
  headers: Headers;
  body: string;
}

/** What a service has said of a task without being asked. With no report, the task is attempted again at once. */
export interface TaskUpdate {
  task: string;
  report?: TaskReport;
}
