// Between the pure decisions and the tools: gathering what they look at, and wording what they refuse.
import { type Offer, type Refusal, refuse } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import { isForeign, type Situation } from "../decisions/situation.ts";
import type { PresentOrder } from "../ledger.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import { isAllPaidBack, unconfirmedEdit } from "../progress.ts";
import type { Connector } from "../tasks/connector.ts";
import { type Wording, wordingFor } from "../wording.ts";
import { type Context, ownOrder } from "./kit.ts";

type RefusalCode = keyof Wording["phrases"]["refusals"] | keyof Wording["remedies"]["refusals"];

export type WordedSituation = Situation & Wording & { refuse(code: RefusalCode): Refusal };

/** For an action. No rule can be applied to an order of which nobody knows whether it has left. */
export async function situationOf(context: Context, typed: string, policy: Policy): Promise<WordedSituation | Refusal> {
  const situation = await readSituation(context, typed, policy);
  if ("code" in situation || situation.order.status !== "unknown") return situation;
  const { paid, refunded } = situation.order;
  return situation.refuse(paid > 0 && refunded >= paid ? "already_refunded" : "status_unknown");
}

export async function readSituation(
  context: Context,
  typed: string,
  policy: Policy,
): Promise<WordedSituation | Refusal> {
  const { data, user, language, now } = context;
  // Together, since a refund reads these while it holds a lock for which the shop's other refunds wait.
  const [order, customer, shopCurrency] = await Promise.all([
    ownOrder(context, typed),
    data.customer(user),
    data.currency(),
  ]);
  if ("code" in order) return order;
  const currency = order.currency ?? shopCurrency;
  const wording = wordingFor(language, currency, customer);
  const explain = (code: RefusalCode) => refuse(code, wordsOfRefusal(code, order, wording));
  return { order, customer, currency, shopCurrency, policy, now, ...wording, refuse: explain };
}

/** A cancellation or a refund blocks other requests from when it is booked, but is called done only once it is. */
export function wordsOfRefusal(code: RefusalCode, order: PresentOrder, { phrases, remedies }: Wording): string {
  if (code === "order_cancelled" && unconfirmedEdit(order)) return phrases.cancel.requested(order.id);
  if (code === "already_refunded" && !isAllPaidBack(order)) return phrases.refund.refund_in_progress(order.id);
  return { ...phrases.refusals, ...remedies.refusals }[code](order.id);
}

/** The money at stake in an offer. An amount of zero gives no total. */
export function totalOf(situation: Situation, amount: number): Pick<Offer, "total" | "currency"> {
  if (amount === 0) return {};
  const { currency } = situation;
  return { total: toDecimal(Math.abs(amount), currency), currency: isForeign(situation) ? currency : undefined };
}

export type CommitContext = Context & { key: string };
export type Committing = WordedSituation & { books: Books; context: CommitContext };

/** In a commit, where `prepare` has just found that order. */
export async function committing(
  context: CommitContext,
  orderId: string,
  policy: Policy,
  connectors: readonly Connector[],
): Promise<Committing> {
  const situation = await readSituation(context, orderId, policy);
  if ("code" in situation) throw new Error(`order ${orderId} went missing within a transaction`);
  // The customer hears how each task ends wherever they hear the receipt.
  const toldIn = policy.askedBy && (await context.data.conversationToTell(context.conversation));
  const books = new Books({ ...context, conversation: toldIn ?? context.conversation }, situation.order, connectors);
  return { ...situation, context, books };
}

/** The products of an order's lines. */
export function productsOf({ data }: Context, { lines }: PresentOrder) {
  return data.products([...new Set(lines.flatMap(({ sku }) => sku ?? []))]);
}
