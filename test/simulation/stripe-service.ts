import Stripe from "stripe";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { type Fault, STRIPE_KEY, StripeDouble, WEBHOOK_SECRET } from "../support/stripe.ts";
import type { Random } from "./random.ts";
import type { PaymentService, ServiceMaker } from "./service.ts";

const FAULTS: Fault[] = [
  "unreachable",
  "lost_reply",
  "revoked",
  "forbidden",
  "rate_limit",
  "error",
  "error_but_done",
  "error_then_done",
  "slow",
  "declined",
  "pending",
];
const STATUSES = { succeeded: "paid", pending: "pending", failed: "failed" };

export const stripeService: ServiceMaker = (random, count) => {
  const stripe = new StripeDouble({}, () => Date.now());
  const draw = random.faults(FAULTS, [0.1, 0.3, 0.6, 0.9]);
  stripe.fault = () => {
    const fault = draw();
    if (fault) count(`Stripe: ${fault}`);
    return fault;
  };
  return serviceOver(stripe, random);
};

export function serviceOver(stripe: StripeDouble, random: Random): PaymentService {
  const succeeded = new Set<string>();
  const withStatus = (status) => stripe.refunds.filter((refund) => refund.status === status);
  const orderOf = (payment) =>
    stripe.sessions.find((it) => it.payment_intent === payment)?.client_reference_id ?? payment.slice("pi_".length);

  return {
    module(network) {
      const httpClient = Stripe.createFetchHttpClient(network(stripe.fetch));
      return {
        name: "stripe",
        connector: new StripeConnector({ key: STRIPE_KEY, webhookSecret: WEBHOOK_SECRET, httpClient }),
      };
    },
    charge(order, amount) {
      stripe.payments.set(`pi_${order}`, amount);
      return { payment_ref: `pi_${order}` };
    },
    payAt: (link) => void stripe.pay(stripe.sessions.find(({ id }) => link.endsWith(`/${id}`))),
    moveOn() {
      if (random.chance(0.25)) return stripe.catchUp();
      const refund = random.pick(withStatus(random.chance(0.6) ? "pending" : "succeeded"));
      if (refund?.status === "pending" && random.chance(0.7)) stripe.succeed(refund);
      else if (refund) stripe.fail(refund);
    },
    catchUp: () => stripe.catchUp(),
    recover() {
      stripe.fault = () => undefined;
      stripe.catchUp();
      for (const refund of withStatus("pending")) stripe.succeed(refund);
    },
    webhooks: () =>
      stripe.events.splice(0).map((event) => {
        const { id, status } = event.data.object;
        if (status === "succeeded") succeeded.add(id);
        const request = () => {
          const { body, headers } = stripe.signed(event);
          return { body, headers: new Headers(headers) };
        };
        return { request, isOnlyWord: status === "failed" && succeeded.has(id) };
      }),
    refunds: () =>
      stripe.refunds.map(({ id, metadata, payment_intent, amount, status }) => {
        return { id, ours: metadata.guichet_id, order: orderOf(payment_intent), amount, status: STATUSES[status] };
      }),
    payments: () =>
      stripe.sessions
        .filter((session) => session.payment_status === "paid")
        .map((session) => ({ order: session.client_reference_id, amount: session.amount_total })),
  };
}
