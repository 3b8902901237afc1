// What one person may use is bounded, so that the others are still served. Staff are told when a bound is reached.

import { HOUR_MS } from "../../base/time.ts";
import { sha256 } from "../access.ts";
import type { Desk } from "../desk.ts";

export const SHARES = [
  "model_spend",
  "tickets",
  "unpaid_orders",
  "sign_in_codes",
  "passwords",
  "uploads",
  "live_feeds",
] as const;
export type Share = (typeof SHARES)[number];

/** Whose share it is. `guests` are all who have not signed in, taken together, and `staff` is an account's id. */
export type ShareHolder = { kind: "customer" | "address" | "staff"; id: string } | { kind: "guests" };

export interface ShareReached {
  type: "share_reached";
  share: Share;
  holder: ShareHolder;
  /** Where it was reached, if that was in a conversation. */
  conversation?: string;
  at: number;
}

/** Has the modules react, at most once an hour for a share and its holder. Never call it inside a transaction. */
export async function reportShare(desk: Desk, reached: Omit<ShareReached, "type" | "at">): Promise<void> {
  const { rates, database } = desk.store;
  const { requests } = await rates.count(sha256(`reached ${reached.share} ${JSON.stringify(reached.holder)}`), HOUR_MS);
  if (requests > 1) return;
  await database.write([], (tx) => desk.emit({ type: "share_reached", ...reached, at: desk.now() }, tx));
}
