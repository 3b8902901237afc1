// The runs that staff started on an order, as the inbox lists them.
import type { Sql } from "../../db/database.ts";
import { entriesOf } from "../../db/ledger.ts";
import { eventsOf } from "../../db/runs.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { type OrderAction, staffRequestIn } from "../../shop/staff/request.ts";
import { RUN_STATUSES, type RunStanding, standingOfRun } from "../../shop/staff/standing.ts";

/** A refund's statuses were released before other actions had any, and call a booked one `refunded`. */
export const REFUND_STATUSES = ["refunded", ...RUN_STATUSES.filter((status) => status !== "booked")] as const;

type OnOrder = Omit<RunStanding, "status"> & { order_id: string };

export interface ListedRun {
  action: (OnOrder & { tool: OrderAction; status: RunStanding["status"] }) | null;
  /** The same, if it is a refund. */
  refund: (OnOrder & { status: (typeof REFUND_STATUSES)[number] }) | null;
}

/** Fetches what has become of the runs of a page, and returns how to look each up. */
export async function runsOf(db: Sql, ids: string[]): Promise<(id: string) => ListedRun> {
  const journalOf = await eventsOf(db, ids, ["opened", "proposed", "held", "closed", "committed", "turn_ended"]);
  const orders = new Set(ids.flatMap((id) => orderProposedIn(journalOf(id)) ?? []));
  const ledger = await entriesOf(db, "order_id", [...orders]);
  return (id) => {
    const request = staffRequestIn(journalOf(id));
    if (!request) return { action: null, refund: null };
    const standing = { ...standingOfRun(journalOf(id), ledger), order_id: request.order };
    const refund = { ...standing, status: standing.status === "booked" ? ("refunded" as const) : standing.status };
    return {
      action: { ...standing, tool: request.action },
      refund: request.action === "process_refund" ? refund : null,
    };
  };
}

/** The request has the order's number as it was typed, and the terms have its id. */
function orderProposedIn(events: readonly JournalEvent[]): string | undefined {
  const terms = events.findLast((event) => event.type === "proposed")?.proposal.terms;
  return terms === undefined ? undefined : String(Reflect.get(Object(terms), "orderId"));
}
