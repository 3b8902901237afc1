// How modules learn of each other's work without importing each other.

import type { Sql } from "../../db/database.ts";
import type { StoreEvent } from "../../db/events.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Module } from "../module.ts";
import type { ShareReached } from "../shares/reached.ts";
import type { ShopEventRef } from "./shop-events.ts";

/** How a conversation has gone so far. */
export type ConversationOutcome = NonNullable<Tables["conversations"]["outcome"]>;

export type DeskEvent =
  | StoreEvent
  | ShareReached
  | { type: "shop_event"; event: ShopEventRef }
  /** What staff wrote has bounced, or was refused. */
  | { type: "reply_undelivered"; conversation: string; at: number }
  | { type: "outcome_changed"; openedAt: number; from: ConversationOutcome | null; to: ConversationOutcome };

/** `emit` passes a further event to every module, in the same transaction. */
export type Reaction = (event: DeskEvent, tx: Sql, emit: (event: DeskEvent) => Promise<void>) => Promise<void>;

/** Runs the modules' reactions one after the other, in the order of the list. */
export function reactionsOf(modules: readonly Module[]): (event: DeskEvent, tx: Sql) => Promise<void> {
  const reactions = modules.flatMap(({ on }) => on ?? []);
  return async function react(event, tx) {
    const emit = (next: DeskEvent) => react(next, tx);
    for (const reaction of reactions) await reaction(event, tx, emit);
  };
}
