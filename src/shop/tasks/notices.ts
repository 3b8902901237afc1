// What the customer is told of a connector's task. It follows from the ledger alone, so it survives a crash.

import type { Language } from "../../lang/language.ts";
import { STAFF_PHRASES, type StaffPhrases } from "../../lang/staff.ts";
import type { Fact, Locale } from "../../runtime/index.ts";
import type { LedgerEntry } from "../entry.ts";
import { isUnsettled, type PresentOrder } from "../ledger.ts";
import { isUnshipped } from "../records.ts";
import { type Wording, wordingFor } from "../wording.ts";
import type { AssignedTask } from "./assign.ts";
import { isPaidByHand } from "./kinds.ts";
import { doubtTaskId } from "./states.ts";

/** What a customer is told between turns. Without `facts`, the reply check goes by its words. */
export type Notice = { text: string; facts?: Fact[] };

interface TaskNotice extends Notice {
  /** Each step is told once. */
  step: string;
  /** The reason for a ticket, when a person has to take it up. */
  handOff?: string;
}

type Words = Wording & { staff: StaffPhrases };

export function noticeFor(task: AssignedTask, language: Language, staffLocale: Locale): TaskNotice | undefined {
  const words = { ...wordingFor(language, task.currency, undefined), staff: STAFF_PHRASES[staffLocale] };
  if (task.kind === "fulfil_order") return paymentNotice(task, words);
  const isDropped = task.entry.state === "failed";
  if (task.assignment.status === "open" || isDropped) return undefined;
  return task.kind === "pay_refund" ? refundNotice(task, words) : changeNotice(task, words);
}

function paymentNotice({ id, order, assignment }: AssignedTask, { phrases, staff }: Words): TaskNotice | undefined {
  const paid = { step: "paid", text: phrases.notices.paid(order.id) };
  const payments = order.entries.filter(({ kind }) => kind === "payment");
  if (payments.some(({ about }) => about === id)) return paid;
  // Staff had booked a payment before the service reported one. It may be the same one, or the customer paid twice.
  const wasPaidAtLink = order.entries.some(({ about, paymentRef }) => about === id && paymentRef);
  if (wasPaidAtLink && payments.length > 0) return { ...paid, handOff: staff.collectedTwiceTicket(order.id) };

  const isStillToPay = isUnshipped(order) && order.paid < order.total && order.alias === undefined;
  if (!isStillToPay) return undefined;
  const { status, link } = assignment;
  if (status !== "open") return { step: "no link", text: phrases.connectorTasks.noLink(order.id) };
  return link === undefined ? undefined : { step: "link", text: phrases.connectorTasks.link(order.id, link) };
}

function refundNotice(task: AssignedTask, { phrases, money, staff }: Words): TaskNotice | undefined {
  const { id, entry, order } = task;
  const { status: step } = task.assignment;
  const { refunded, refundFailed, refundUnknown } = phrases.connectorTasks;
  const amount = money(entry.refunded);
  if (step === "done") {
    const isPaidTwice = order.entries.some(
      ({ closes }) => closes?.task === doubtTaskId(id) && isPaidByHand(closes.choice),
    );
    const handOff = isPaidTwice ? staff.paidTwiceTicket(order.id, amount) : undefined;
    return { step, text: refunded(order.id, amount), handOff };
  }
  // Staff have settled it since, and their answer has told the customer.
  if (entry.state !== "pending") return undefined;
  const text = (step === "failed" ? refundFailed : refundUnknown)(order.id, amount);
  return { step, text, handOff: staff.refundTicket(order.id, amount) };
}

function changeNotice({ entry, order, assignment }: AssignedTask, words: Words): TaskNotice | undefined {
  const { phrases, staff } = words;
  const { status: step } = assignment;
  if (step === "done") return { step, text: changeDoneText(entry, order, words), facts: factsOfDone(entry, order) };
  const isStillOpen = entry.state === "pending" || isUnsettled(order, entry.id);
  if (!isStillOpen) return undefined;
  return { step, text: phrases.connectorTasks.withStaff(order.id), handOff: staff.changeTicket(order.id) };
}

/** What the model may say once a request that was only pending has been confirmed. */
export function factsOfDone({ kind }: LedgerEntry, order: PresentOrder): Fact[] | undefined {
  if (kind !== "cancellation" && kind !== "address_change") return undefined;
  return [{ claim: kind === "cancellation" ? kind : "change", subject: order.id }];
}

/** For a cancellation, a change of address, a replacement or a return. */
export function changeDoneText(entry: LedgerEntry, order: PresentOrder, wording: Wording): string {
  const { phrases } = wording;
  const address = entry.edit?.to.address;
  if (address) return phrases.orderAddress.receipt(order.id, wording.address(address));
  if (entry.kind === "cancellation") return phrases.cancel.receipt(order.id);
  if (entry.kind === "claim") return wording.remedies.claim.replacementOrdered(order.id);
  const isRefused = order.entries.some(({ kind, settles }) => kind === "reversal" && settles === entry.id);
  return (isRefused ? phrases.notices.returnRefused : phrases.notices.received)(order.id);
}
