import Stripe from "stripe";
import { GuichetError } from "../../runtime/index.ts";
import type { Connector, Report } from "../../shop/errands/connector.ts";
import { carryCheckout, planCheckout, sessionReport } from "./checkout.ts";
import { missingPermissions } from "./permissions.ts";
import { carryRefund, planRefund, refundReport } from "./refunds.ts";
import { OUR_ID } from "./shared.ts";

interface StripeOptions {
  key: string;
  /** Without it no webhook is accepted, and outcomes are found by asking. */
  webhookSecret?: string;
  /** Where Checkout sends a customer who has paid. */
  returnTo?: string;
  /** The origin of a test double. */
  url?: string;
  httpClient?: Stripe.HttpClient;
}

export interface StripeConnector extends Connector {
  /** What the key may not write. It moves no money, and throws if the key is wrong or Stripe does not answer. */
  missingPermissions(): Promise<string[]>;
}

/** Short enough for a server that is told to stop to see its calls end. */
const TIMEOUT_MS = 7_000;
const SIGNATURE_TOLERANCE_S = 300;

export function stripeConnector(options: StripeOptions): StripeConnector {
  // With its default client, the SDK silently sends a request again when the connection drops, whatever its settings.
  // What looks like the first try could then be the second.
  const { key, webhookSecret, returnTo, url, httpClient = Stripe.createFetchHttpClient() } = options;
  const settings = { timeout: TIMEOUT_MS, maxNetworkRetries: 0, telemetry: false, httpClient };
  const stripe = new Stripe(key, { ...settings, ...(url !== undefined && addressOf(url)) });
  return {
    name: "stripe",
    plan(work) {
      if (work.task === "pay_refund") return planRefund(work);
      return work.task === "fulfil_order" ? planCheckout(work, returnTo ?? null) : undefined;
    },
    carry(file, now, mark) {
      const isRefund = file.entry.errand.task === "pay_refund";
      return isRefund ? carryRefund(stripe, file, now, mark) : carryCheckout(stripe, file, now);
    },
    hear: webhookSecret
      ? async ({ headers, body }, now) => newsIn(verified(body, headers.get("stripe-signature"), webhookSecret, now))
      : undefined,
    missingPermissions: () => missingPermissions(stripe),
  };
}

function addressOf(url: string): Pick<Stripe.StripeConfig, "protocol" | "host" | "port"> {
  const { protocol = "", hostname = "", port = "" } = URL.parse(url) ?? {};
  if (!/^https?:$/.test(protocol)) throw new GuichetError("bad_setting", `"${url}" is not an http or https origin`);
  const isPlain = protocol === "http:";
  return { protocol: isPlain ? "http" : "https", host: hostname, port: port || (isPlain ? 80 : 443) };
}

function verified(body: string, signature: string | null, secret: string, now: number): Stripe.Event {
  try {
    return Stripe.webhooks.constructEvent(body, signature ?? "", secret, SIGNATURE_TOLERANCE_S, undefined, now);
  } catch (cause) {
    throw new GuichetError("unauthorized", "the Stripe-Signature header is missing, wrong or too old", { cause });
  }
}

function newsIn(event: Stripe.Event): { errand: string; report: Report }[] {
  const about = ({ metadata }: { metadata: Stripe.Metadata | null }, report: Report) =>
    metadata?.[OUR_ID] ? [{ errand: metadata[OUR_ID], report }] : [];
  switch (event.type) {
    case "refund.created":
    case "refund.updated":
    case "refund.failed":
      return about(event.data.object, refundReport(event.data.object));
    case "checkout.session.completed":
    case "checkout.session.async_payment_succeeded":
    case "checkout.session.expired":
      return about(event.data.object, sessionReport(event.data.object));
    case "checkout.session.async_payment_failed":
      return about(event.data.object, { status: "failed", cause: "the payment failed" });
    default:
      return [];
  }
}
