// Tells the shop's own systems what happened. The store queues a job for each endpoint; here a job becomes an event.
import { createHash } from "node:crypto";
import type { DeskCore } from "../../desk/desk.ts";
import { approvalData, type EventData, entryData, ticketData } from "../../desk/events/data.ts";
import type { Job } from "../../desk/jobs.ts";
import type { Approval } from "../../runtime/index.ts";
import type { LedgerEntry } from "../../shop/ledger.ts";
import type { Ticket } from "../../shop/records.ts";
import type { EventType } from "./endpoints.ts";

export const WEBHOOK_JOB = "webhook";

/** It only names its subject, so a job that waits holds nothing that erasing a customer would have to find. */
export type Happening = { type: EventType; subject: string; at: number };
export type Delivery = Happening & { endpoint: string };

export interface WebhookStore {
  /** Replaces the subscriptions. Every process that writes to this database then queues jobs for them. */
  subscribe(subscriptions: { endpoint: string; event: EventType }[]): Promise<void>;
  entry(id: string): Promise<LedgerEntry | undefined>;
  ticket(id: string): Promise<Ticket | undefined>;
  approval(id: string): Promise<(Approval & { decidedBy: string | null }) | undefined>;
}

export interface WebhookEvent {
  /** The same on every attempt, and for every endpoint. */
  id: string;
  type: EventType;
  timestamp: string;
  data: EventData;
}

export interface WebhookSender {
  /** Throws as a `JobHandler` does. */
  send(endpoint: string, event: WebhookEvent): Promise<void>;
}

export class Webhooks {
  readonly #desk: DeskCore;
  readonly #sender: WebhookSender | undefined;

  constructor(desk: DeskCore, sender: WebhookSender | undefined) {
    this.#desk = desk;
    this.#sender = sender;
  }

  /** Servers call it as they start, so the configuration of the latest one applies. */
  subscribe(): Promise<void> {
    const { store, config } = this.#desk;
    const endpoints = Object.entries(config.webhooks);
    return store.webhooks.subscribe(
      endpoints.flatMap(([endpoint, { events }]) => events.map((event) => ({ endpoint, event }))),
    );
  }

  async deliver({ payload }: Job): Promise<void> {
    // The store wrote it as one.
    const { endpoint, type, subject, at } = payload as Delivery;
    const data = await this.#dataOf(type, subject);
    // Its subject has been erased since.
    if (!data) return;
    const digest = createHash("sha256").update(`${type} ${subject} ${at}`).digest("hex");
    const event = { id: `evt_${digest.slice(0, 32)}`, type, timestamp: new Date(at).toISOString(), data };
    await this.#sender?.send(endpoint, event);
  }

  async #dataOf(type: EventType, subject: string): Promise<EventData | undefined> {
    const { webhooks, data } = this.#desk.store;
    if (type.startsWith("ticket.")) {
      const ticket = await webhooks.ticket(subject);
      return ticket && ticketData(ticket);
    }
    if (type.startsWith("approval.")) {
      const approval = await webhooks.approval(subject);
      const decidedBy = type === "approval.requested" ? null : (approval?.decidedBy ?? null);
      return approval && approvalData(approval, decidedBy);
    }
    const entry = await webhooks.entry(subject);
    return entry && entryData(entry, await data.currency());
  }
}
