// What staff's word on goods that are sent back books in the ledger, and what the customer is told of it.
import { covers } from "../decisions/payment.ts";
import { acceptedPart } from "../decisions/return.ts";
import { sentBack } from "../decisions/withdrawal.ts";
import type { LedgerEntry } from "../entry.ts";
import { goodsText } from "../labels.ts";
import { kept, netMoves } from "../ledger.ts";
import { onLines, paragraph } from "../tools/kit.ts";
import { onArrival } from "../tools/returns.ts";
import type { Answer } from "./answers.ts";

export async function settleReturn(answer: Answer, request: LedgerEntry): Promise<string> {
  const { choice, items, order, customer, books, wording } = answer;
  const { notices } = wording.phrases;
  if (choice === "refused") {
    await books.reverse(request);
    return notices.returnRefused(order.id);
  }
  const { id, kind, method = null } = request;
  const whole = { accepted: request.goods ?? [], refused: [], due: request.due ?? 0 };
  const { accepted, refused, due } = items ? acceptedPart(request, items) : whole;
  const restocked = accepted.flatMap(({ sku, quantity }) =>
    sku && choice === "restocked" ? { sku, change: quantity } : [],
  );
  const unreserved = refused.flatMap(({ replacement: next, quantity }) =>
    next ? { sku: next.sku, change: quantity } : [],
  );
  const task = kind === "exchange" ? "ship_exchange" : undefined;
  await books.add("goods_received", {
    settles: id,
    goods: accepted,
    stock: netMoves([...restocked, ...unreserved]),
    task,
  });
  const notAccepted = refused.length > 0 && wording.remedies.returns.notAccepted(refused.map(goodsText).join(", "));
  if (choice === "already_refunded") return paragraph(notices.received(order.id), notAccepted);

  // If the gift card has been spent in the meantime, staff must have collected the difference another way.
  const isCovered = covers(
    customer?.paymentMethods.find((it) => it.id === method),
    due,
  );
  await books.receive({ method: isCovered ? method : null, amount: Math.max(0, due) }, order.paid);
  // A free replacement that staff did not accept stays with the customer, and is not refunded as well.
  const amount = Math.min(-due, kept(order) - (await answer.reread()).replaced);
  const purpose = kind === "return" ? { goods: accepted, shipping: refused.length > 0 ? 0 : request.shipping } : {};
  const payouts = await books.payBack([{ method, amount }], purpose);
  return paragraph(notices.received(order.id), amount > 0 && wording.refund(order.id, payouts), notAccepted);
}

/** The parcel could not be stopped. The withdrawal stands, so it becomes a return. */
export async function withdrawAfterAll({ books, policy, wording, reread }: Answer): Promise<string> {
  const order = await reread();
  const withdrawal = sentBack(order, undefined, []);
  if (typeof withdrawal === "string") return wording.phrases.notices.changeDropped(order.id);
  const { goods, amount, shipping } = withdrawal;
  const terms = { due: 0 - amount, method: order.paymentMethod };
  await books.add("return", { ...terms, goods, shipping, ground: "withdrawal", task: "receive_return" });
  return onLines(
    wording.remedies.withdrawal.hasLeft(order.id),
    wording.howToReturn(order.id, policy.returns),
    amount > 0 && onArrival(terms, wording),
  );
}
