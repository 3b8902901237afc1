// A customer, or the guests of one address, may open only so many tickets in a day. Mail has limits of its own.
import { DAY_MS } from "../../base/time.ts";
import { openTicketOf } from "../../db/tickets.ts";
import { sha256 } from "../access.ts";
import type { Desk } from "../desk.ts";
import { reportShare } from "./reached.ts";

/** Asked before a hand-off, which it counts. */
export async function mayOpenTicket(desk: Desk, conversation: string, user: string | null): Promise<boolean> {
  const { store, askers, config } = desk;
  const address = askers.of(conversation)?.address;
  if (address === undefined) return true;
  // Asking again joins the ticket that waits, and adds nothing to staff's work.
  if (await openTicketOf(store.database.sql, conversation)) return true;

  const holder = { kind: user === null ? "address" : "customer", id: user ?? address } as const;
  const { requests } = await store.rates.count(sha256(`tickets ${holder.kind} ${holder.id}`), DAY_MS);
  if (requests <= config.shares.tickets[holder.kind]) return true;
  await reportShare(desk, { share: "tickets", holder, conversation });
  return false;
}
