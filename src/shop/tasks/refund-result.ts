import { staffLanguage } from "../../lang/languages.ts";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import type { Locale } from "../../runtime/index.ts";
import type { RefundResult } from "../coordinator.ts";
import type { ShopRecords } from "../data.ts";
import { wordingFor } from "../wording.ts";

/** A coordinator's result stops at "pending". This says what has become of the payout since. */
export async function withPayout(
  result: RefundResult,
  data: ShopRecords,
  { now, locale }: { now: number; locale: Locale },
): Promise<RefundResult> {
  const { refund, verification } = result;
  const task = result.status === "pending" && refund ? await data.assignedTask(refund.id, now) : undefined;
  if (!task || task.assignment.status === "open") return result;
  const { entry, order, currency, assignment } = task;
  const { phrases, money } = wordingFor(staffLanguage(locale), currency, undefined);
  const { coordinator } = STAFF_PHRASES[locale];
  const amount = money(entry.refunded);

  if (entry.state === "done") {
    const summary = coordinator.refunded(verification.customer_id, phrases.connectorTasks.refunded(order.id, amount));
    return { ...result, status: "refunded", reason: "refunded", summary };
  }
  if (entry.state === "failed") {
    const summary = coordinator.notRefunded(phrases.notices.refundDropped(order.id, amount));
    return { ...result, status: "not_refunded", reason: "payout_dropped", refund: null, summary };
  }
  const summary = coordinator.withStaff(verification.customer_id, order.id);
  return { ...result, reason: `payout_${assignment.status}`, summary };
}
