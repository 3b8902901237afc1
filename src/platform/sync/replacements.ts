// The free order of a replacement is kept out of the mirror, so nothing can be claimed, returned or added on it.
// Its units are accounted for on the order that they replace.
import type { TaskReport, TaskUpdate } from "../../shop/tasks/connector.ts";
import type { Link } from "../link.ts";
import { REPLACEMENT_MARK_PREFIX, replacementMark } from "../marks.ts";
import type { Identity } from "./orders.ts";

/** The refs of those of the orders that are replacements, and what they show of their tasks. */
export async function findReplacements(link: Link, orders: readonly Identity[]) {
  const keyOf = ({ ref }: Identity) => `${link.name} replacement ${ref}`;
  // The mark is stored, since staff can remove it.
  const stored = await link.state.recall(orders.map(keyOf));
  const refs = new Set<string>();
  const updates: TaskUpdate[] = [];
  for (const order of orders) {
    const mark = stored.get(keyOf(order)) ?? markOn(order);
    if (typeof mark !== "string") continue;
    if (!stored.has(keyOf(order))) await link.state.remember(keyOf(order), mark);
    refs.add(order.ref);
    updates.push(...(await updatesOf(link, order, mark)));
  }
  return { refs, updates };
}

export function replacementReport({ title }: Link, isCancelled: boolean): TaskReport {
  return isCancelled ? { status: "failed", cause: `its free order was cancelled in ${title}` } : { status: "done" };
}

/** An order that staff duplicate and charge for has the mark too, and is a sale like any other. */
function markOn({ marks, total }: Identity): string | undefined {
  return total === 0 ? marks.find((mark) => mark.startsWith(REPLACEMENT_MARK_PREFIX)) : undefined;
}

async function updatesOf(link: Link, { customerId, isCancelled }: Identity, mark: string): Promise<TaskUpdate[]> {
  const claims = customerId === null ? [] : await link.data.claimsOf(customerId, 0);
  const claim = claims.find((entry) => replacementMark(entry) === mark);
  const report = replacementReport(link, isCancelled);
  return claim && claim.errand?.status !== report.status ? [{ task: claim.id, report }] : [];
}
