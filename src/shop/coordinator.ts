// The refund coordinator: a verifier, a gate in code, a refund processor, then a status read from effects.

import { staffLanguage } from "../lang/languages.ts";
import { STAFF_PHRASES } from "../lang/staff.ts";
import { GuichetError, type Locale, type Run, type Work } from "../runtime/index.ts";
import type { ShopAgents } from "./agents.ts";
import type { ShopRecords } from "./data.ts";
import { refundable } from "./ledger.ts";
import { toDecimal } from "./money.ts";
import { customerVerified, getCustomer } from "./tools/customer.ts";
import { readAmount, refusalOf } from "./tools/refund.ts";
import { wordingFor } from "./wording.ts";

export interface RefundRequest {
  customer: string;
  order: string;
  /** The most that may go back, in whole units. Default: all that is refundable. */
  amount?: string | number;
  /** The same key again returns the first result. */
  key?: string;
  /** The member of staff who filled in this exact refund. It is journalled, and leaves no step for a model. */
  staff?: string;
  /** Of the summary. */
  locale?: Locale;
}

export type RefundResult = {
  status: "refunded" | "not_refunded" | "rejected" | "awaiting_approval" | "pending";
  /** A stable code. Those that start with `model_` are the model's failure, and not a refusal. */
  reason: string;
  verification: { customer_id: string; verified: boolean; plan: string | null };
  /** `id` is also the approval's, while it waits for staff. */
  refund: { id: string; order_id: string; amount: string; currency: string } | null;
  summary: string;
  model: string | null;
  /** The journal of this run. */
  trace: string;
};

type RefundOutcome = Pick<RefundResult, "status" | "reason" | "refund" | "summary">;

interface Coordination {
  run: Run<ShopRecords>;
  agents: ShopAgents;
  request: RefundRequest & { locale: Locale };
  /** The model's name. With none, code takes the sub-agents' steps, through the same door. */
  model: string | null;
  now: number;
}

export async function coordinateRefund(job: Coordination): Promise<RefundResult> {
  const { run, agents, request, model } = job;
  const { customer } = request;
  const phrases = STAFF_PHRASES[request.locale].coordinator;

  // The verifier is told of the customer and nothing else.
  const finding = () => run.finding(customerVerified, customer);
  let check: Work | undefined;
  if (model)
    check = await run.delegate(
      agents.verifier,
      { customer_id: customer },
      { until: () => finding() !== undefined, mustCall: true },
    );
  else await run.caller(agents.verifier)(getCustomer, { customer_id: customer });

  const verification = { customer_id: customer, verified: false, plan: null, ...finding() };
  const reason = finding() ? "unknown_customer" : failureOf(check);
  const outcome: RefundOutcome = verification.verified
    ? await refundVerified(job, verification)
    : {
        status: "rejected",
        reason,
        refund: null,
        summary: finding() ? phrases.unknownCustomer(customer) : phrases.notVerified(customer, reason),
      };
  const { status, refund, summary } = outcome;
  return { status, reason: outcome.reason, verification, refund, summary, model, trace: run.id };
}

async function refundVerified(job: Coordination, verification: RefundResult["verification"]): Promise<RefundOutcome> {
  const { run, agents, request, model, now } = job;
  const order = await run.data.orderOf(request.customer, request.order, now);
  const currency = order?.currency ?? (await run.data.currency());
  const asked = request.amount === undefined ? undefined : readAmount(request.amount, currency);
  const most = asked ?? (order ? refundable(order) : 0);

  // The request is the grant: one refund, of this order, up to this amount.
  run.as(request.customer).grant(agents.refund, {
    scope: { order_id: order?.id ?? request.order, up_to: toDecimal(most, currency) },
    covers: (terms) => terms.orderId === order?.id && terms.amount <= most,
  });
  const call = { order_id: request.order, amount: toDecimal(most, currency) };
  const task = {
    ...call,
    amount: asked === undefined ? undefined : call.amount,
    customer: { verified: true, plan: verification.plan },
  };
  const work = model ? await run.delegate(agents.refundProcessor, task, { mustCall: true }) : undefined;
  const outcomes = work?.outcomes.map(({ outcome }) => outcome) ?? [
    await run.caller(agents.refundProcessor)(agents.refund, call),
  ];

  const phrases = STAFF_PHRASES[request.locale];
  const done = order && whatWasDone(job, order.id, currency);
  if (done) return done;
  // The shop's rules explain it best, whatever the model tried. Failing that, a hook refused or the model fell short.
  const refusal =
    (order
      ? refusalOf(order, most, wordingFor(staffLanguage(request.locale), currency, undefined))
      : { code: "order_not_found", message: phrases.coordinator.noSuchOrder(request.order) }) ??
    outcomes
      .flatMap((outcome) => ("code" in outcome ? [outcome] : []))
      .findLast(({ code }) => !MODEL_MISTAKES.has(code));
  const reason = refusal?.code ?? failureOf(work);
  return {
    status: "not_refunded",
    reason,
    refund: null,
    summary: phrases.coordinator.notRefunded(refusal?.message ?? phrases.coordinator.modelFailed(reason)),
  };
}

/** When the request itself is sound, these can only come from a call that strayed from it. */
const MODEL_MISTAKES = new Set([
  ...["unknown_tool", "invalid_arguments", "too_many_calls", "not_granted", "order_not_found", "invalid_amount"],
  ...[
    "exceeds_refundable",
    "not_shipped",
    "nothing_paid",
    "already_refunded",
    "refund_in_progress",
    "already_replaced",
  ],
]);

function whatWasDone({ run, request }: Coordination, order_id: string, currency: string): RefundOutcome | undefined {
  const phrases = STAFF_PHRASES[request.locale].coordinator;
  const [effect] = run.effects();
  if (effect) {
    const status = effect.pending ? "pending" : "refunded";
    const refund = { id: effect.id, order_id, amount: effect.total ?? "", currency };
    return { status, reason: status, refund, summary: phrases.refunded(request.customer, effect.receipt) };
  }
  const [approval] = run.approvals();
  if (!approval) return undefined;
  const refund = { id: approval.id, order_id, amount: approval.total ?? "", currency };
  return {
    status: "awaiting_approval",
    reason: approval.reason,
    refund,
    summary: phrases.awaiting(request.customer, approval.recap, approval.id),
  };
}

function failureOf(work: Work | undefined): string {
  if (!work) return "check_failed";
  const gaveUp = ["answered", "empty_reply", "no_call", "untrue_reply"].includes(work.ended);
  return gaveUp ? "model_did_not_act" : `model_${work.ended.replace(/^model_/, "")}`;
}

/** Refuses what could never be a refund, before anything is journalled. */
export async function checkRequest(
  { customer, order, amount, key }: RefundRequest,
  data: ShopRecords,
  now: number,
): Promise<void> {
  if (customer.trim() === "" || order.trim() === "")
    throw new GuichetError("bad_input", "a refund needs a customer and an order");
  // A script's unset variable would give all its refunds one key, and only the first would be made.
  if (key?.trim() === "") throw new GuichetError("bad_input", "the key is empty: give each refund its own, or none");
  if (amount === undefined) return;
  const currency = (await data.orderOf(customer, order, now))?.currency ?? (await data.currency());
  if (!readAmount(amount, currency)) {
    throw new GuichetError("bad_input", `"${amount}" is not an amount: give one above zero, such as 19.99`);
  }
}
