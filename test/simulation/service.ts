// All that the simulation knows of a payment service. Amounts are in cents.

import type { DeskStore } from "../../src/db/store.ts";
import type { Desk } from "../../src/desk/desk.ts";
import type { Module } from "../../src/desk/module.ts";
import type { Random } from "./random.ts";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface ServiceRefund {
  id: string;
  /** The ledger id that it was sent with, by which staff look for it. */
  ours: string;
  order: string;
  amount: number;
  status: "pending" | "paid" | "failed";
}

export interface Webhook {
  /** Signed at the time of each delivery. */
  request(): { headers: Headers; body: string };
  /** Asking would never reveal this, so it is delivered in the end. Any other may be lost. */
  isOnlyWord: boolean;
}

export interface PaymentService {
  /** The real connector's module, for one server. `network` adds that server's delays and crashes to the double's `fetch`. */
  module(network: (fetch: Fetch) => Fetch, store: DeskStore): Module;
  /** For a shop platform: reads what has changed there. */
  sync?(desk: Desk): Promise<void>;
  /** The fields to add to the product's record. */
  product?: object;
  /** Takes the payment of an order that the shop already has. Returns the fields to add to its record. */
  charge(order: string, amount: number, about: { customer: string; status: string; units: number }): object;
  /** The customer pays at a link, if it is still open. */
  payAt(link: string): void;
  /** Staff take the payment of a chat order at the service, if it has that order. They then have nothing to record. */
  collect?(order: string): boolean;
  /** For a service that sends replacements: the order that each of its free orders is for. */
  replacements?(): string[];
  /** Staff look for the draft or the order that a task's summary names, and complete it. False if there is none. */
  findReplacement?(summary: string): boolean;
  /** Something happens by itself: a pending refund ends, or a paid one fails. */
  moveOn(): void;
  /** Requests that it still works on take effect. */
  catchUp(): void;
  /** From now on it answers properly, and ends what is pending. */
  recover(): void;
  /** Those that are new since the last call. */
  webhooks(): Webhook[];
  refunds(): ServiceRefund[];
  /** What customers paid at links. */
  payments(): { order: string; amount: number }[];
  /** The requests that the real service would refuse or ignore. */
  misuses?(): string[];
}

/** `count` tallies a fault. */
export type ServiceMaker = (random: Random, count: (fault: string) => void) => PaymentService;
