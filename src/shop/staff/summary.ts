// A request in staff's language. It is worded from its terms, since its recap is in the customer's.
import { staffLanguage } from "../../lang/languages.ts";
import { STAFF_PHRASES, type StaffPhrases } from "../../lang/staff.ts";
import type { Json, Locale } from "../../runtime/index.ts";
import type { ShopRecords } from "../data.ts";
import type { ItemChange } from "../decisions/items.ts";
import { type Share, sharesOf } from "../decisions/payment.ts";
import type { SendingBack } from "../decisions/return.ts";
import type { Withdrawal } from "../decisions/withdrawal.ts";
import type { Goods } from "../entry.ts";
import { labelledGoods } from "../labels.ts";
import type { PresentOrder } from "../ledger.ts";
import { sum } from "../money.ts";
import type { Address, Problem, Remedy } from "../records.ts";
import { bullets, onLines, paragraph } from "../tools/kit.ts";
import { type Wording, wordingFor } from "../wording.ts";
import { ORDER_ACTIONS } from "./request.ts";
import { isBookedBy } from "./standing.ts";

const MAX_LISTED = 20;

/** What is read here of each action's terms. */
type Request =
  | { tool: "process_refund" | "goodwill_refund"; amount: number }
  | { tool: "cancel_order"; shares: Share[] }
  | { tool: "change_order_address"; to: Address }
  | ({ tool: "change_order_items" | "add_or_remove_items" } & ItemChange)
  | { tool: "change_order_payment"; amount: number; method: string }
  | ({ tool: "return_items" | "exchange_items" } & SendingBack)
  | { tool: "report_problem"; problem: Problem; remedy: Remedy; goods: Goods[]; amount: number; shipping: number }
  | ({ tool: "withdraw_order" } & Withdrawal);

type Words = Wording & { staff: StaffPhrases };

/** Undefined for an action that the shop has added, whose terms only it can read. */
export async function summaryOf(
  data: ShopRecords,
  { id, tool, terms }: { id: string; tool: string; terms: Json },
  { locale, now }: { locale: Locale; now: number },
): Promise<string | undefined> {
  if (!ORDER_ACTIONS.some((action) => action === tool)) return undefined;
  // The journal holds terms as JSON. The tool's name says which.
  const request: Request & { orderId: string } = { ...Object(terms), tool };
  const [order] = await data.orders([request.orderId], now);
  if (!order) return undefined;

  const customer = order.customerId === null ? undefined : await data.customer(order.customerId);
  const wording = wordingFor(staffLanguage(locale), order.currency ?? (await data.currency()), customer);
  const goods = "goods" in request ? request.goods : request.tool === "cancel_order" ? order.lines : [];
  const leftOut = goods.length - MAX_LISTED;
  const listed = bullets(await labelledGoods(data, goods.slice(0, MAX_LISTED)));
  const list = onLines(listed, leftOut > 0 && wording.phrases.andMore(leftOut));
  return textOf(request, beforeBooking(order, id), list, { ...wording, staff: STAFF_PHRASES[locale] });
}

/** Where money goes depends on what each method has left, so a booked request must not count its own refund. */
function beforeBooking(order: PresentOrder, proposal: string): PresentOrder {
  const first = order.entries.findIndex((entry) => isBookedBy(entry, proposal));
  return first < 0 ? order : { ...order, entries: order.entries.slice(0, first) };
}

function textOf(request: Request, order: PresentOrder, list: string, words: Words): string {
  const { phrases, remedies, staff, money } = words;
  const { id } = order;
  const back = (shares: readonly Share[]) => paragraph(...shares.map((it) => moving(-it.amount, it.method, words)));
  const withDelivery = (shipping: number) => shipping > 0 && remedies.withDelivery(money(shipping));

  switch (request.tool) {
    case "process_refund":
    case "goodwill_refund": {
      const recap = request.tool === "process_refund" ? phrases.refund.recap : remedies.goodwill;
      return onLines(recap(id, money(request.amount)), back(sharesOf(order, request.amount)));
    }
    case "cancel_order":
      return onLines(phrases.cancel.recap(id), list, back(request.shares) || phrases.returns.nothingDue);
    case "change_order_address":
      return phrases.orderAddress.recap(id, words.address(request.to));
    case "change_order_items":
    case "add_or_remove_items": {
      const { edit, newTotal, difference, method } = request;
      const recap = phrases.items.recap(id, list, money(edit.from.total ?? order.total), money(newTotal));
      return onLines(recap, moving(difference, method, words));
    }
    case "change_order_payment":
      return staff.requests.payment(id, money(request.amount), words.method(request.method));
    case "return_items":
    case "exchange_items": {
      const { recap } = request.tool === "return_items" ? phrases.return : phrases.exchange;
      const fee = request.fee !== undefined && remedies.returns.fee(money(request.fee));
      return onLines(recap(id), list, paragraph(fee, onArrival(request.due, request.method, words)));
    }
    case "report_problem": {
      const worth = money(sum(request.goods.map(({ value = 0 }) => value)));
      const remedy =
        request.remedy === "replace"
          ? staff.requests.replacement(worth, order.address ? words.address(order.address) : staff.noAddress)
          : paragraph(back(sharesOf(order, request.amount)), withDelivery(request.shipping));
      return onLines(remedies.claim.recaps[request.problem](id), list, remedy);
    }
    case "withdraw_order": {
      const { amount, way, shipping } = request;
      const shares = way === "cancellation" ? request.shares : [{ method: order.paymentMethod, amount }];
      const refund = way === "return" ? onArrival(-amount, order.paymentMethod, words) : back(shares);
      return onLines(staff.requests.withdrawal(id), list, paragraph(refund, withDelivery(shipping)));
    }
  }
}

/** `due` is to collect if positive, and to give back if negative. */
function moving(due: number, method: string | null, { staff, ...wording }: Words): string | undefined {
  if (due === 0) return undefined;
  return (due > 0 ? staff.requests.collect : staff.requests.back)(wording.money(Math.abs(due)), wording.method(method));
}

function onArrival(due: number, method: string | null, { staff, ...wording }: Words): string {
  if (due === 0) return wording.phrases.returns.nothingDue;
  const sentence = due > 0 ? staff.requests.collectOnArrival : staff.requests.backOnArrival;
  return sentence(wording.money(Math.abs(due)), wording.method(method));
}
