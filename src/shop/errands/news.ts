// What the customer is told of an errand. It follows from the ledger alone, so it can be worked out again after a crash.
import type { Locale } from "../../runtime/index.ts";
import { type LedgerEntry, type PresentOrder, unsettled } from "../ledger.ts";
import { STAFF_PHRASES } from "../phrases/staff.ts";
import { isUnshipped } from "../records.ts";
import { isPaidByHand } from "../tasks/kinds.ts";
import { addressText, type Wording, wordingFor } from "../wording.ts";
import type { ErrandFile } from "./connector.ts";

interface News {
  /** Each step is told once. */
  step: string;
  text: string;
  /** The reason for a ticket, when a person has to take it up. */
  handOff?: string;
}

export function newsOf(file: ErrandFile, locale: Locale): News | undefined {
  const { entry, order, currency } = file;
  const { phrases, money } = wordingFor(locale, currency, undefined);
  const { errands, notices } = phrases;
  const { task, status, link } = entry.errand;

  if (task === "fulfil_order") {
    const payment = order.entries.find(({ kind, about }) => kind === "payment" && about === entry.id);
    if (payment) return { step: "paid", text: notices.paid(order.id) };
    // The service has the order, and staff had already booked its payment: that one, or another.
    const wasKept = order.entries.some(({ about, paymentRef }) => about === entry.id && paymentRef);
    if (wasKept && order.entries.some(({ kind }) => kind === "payment"))
      return {
        step: "paid",
        text: notices.paid(order.id),
        handOff: STAFF_PHRASES[locale].collectedTwiceTicket(order.id),
      };
    if (!isUnshipped(order) || order.paid >= order.total || order.alias !== undefined) return undefined;
    if (status !== "open") return { step: "no link", text: errands.noLink(order.id) };
    return link === undefined ? undefined : { step: "link", text: errands.link(order.id, link) };
  }

  if (status === "open" || entry.state === "failed") return undefined;
  if (task !== "pay_refund") {
    if (status === "done") return { step: status, text: whenDone(file, phrases) };
    if (entry.state !== "pending" && !unsettled(order.entries).some(({ id }) => id === entry.id)) return undefined;
    return { step: status, text: errands.withStaff(order.id), handOff: STAFF_PHRASES[locale].changeTicket(order.id) };
  }
  const amount = money(entry.refunded);
  if (status === "done") {
    const wasPaid = order.entries.some(
      ({ closes }) => closes?.task === `${entry.id}:unknown` && isPaidByHand(closes.choice),
    );
    const handOff = wasPaid ? STAFF_PHRASES[locale].paidTwiceTicket(order.id, amount) : undefined;
    return { step: status, text: errands.refunded(order.id, amount), handOff };
  }
  // Staff have settled it since, and have said so.
  if (entry.state !== "pending") return undefined;
  const text = (status === "failed" ? errands.refundFailed : errands.refundUnknown)(order.id, amount);
  return { step: status, text, handOff: STAFF_PHRASES[locale].refundTicket(order.id, amount) };
}

/** Of a cancellation, a change of address or a return. */
export function whenDone(
  { entry, order }: { entry: LedgerEntry; order: PresentOrder },
  phrases: Wording["phrases"],
): string {
  const address = entry.edit?.to.address;
  if (address) return phrases.orderAddress.receipt(order.id, addressText(address));
  if (entry.kind === "cancellation") return phrases.cancel.receipt(order.id);
  const isRefused = order.entries.some(({ kind, settles }) => kind === "reversal" && settles === entry.id);
  return (isRefused ? phrases.notices.returnRefused : phrases.notices.received)(order.id);
}
