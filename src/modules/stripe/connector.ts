import Stripe from "stripe";
import { parseHttpUrl } from "../../base/url.ts";
import { GuichetError } from "../../runtime/index.ts";
import type {
  Attempt,
  Connector,
  ConnectorTask,
  NewTask,
  TaskReport,
  TaskUpdate,
  WebhookRequest,
} from "../../shop/tasks/connector.ts";
import { attemptCheckout, planCheckout, sessionReport } from "./checkout.ts";
import { missingPermissions } from "./permissions.ts";
import { attemptRefund, planRefund, refundReport } from "./refunds.ts";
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

/** Short enough for a server that is told to stop to see its calls end. */
const TIMEOUT_MS = 7_000;
const SIGNATURE_TOLERANCE_S = 300;

export class StripeConnector implements Connector {
  readonly name = "stripe";
  returnTo: string | undefined;
  readonly #stripe: Stripe;
  readonly #options: StripeOptions;

  constructor(options: StripeOptions) {
    // With its default client, the SDK silently sends a request again when the connection drops, whatever its settings.
    // What looks like the first attempt could then be the second.
    const { key, url, httpClient = Stripe.createFetchHttpClient() } = options;
    const settings = { timeout: TIMEOUT_MS, maxNetworkRetries: 0, telemetry: false, httpClient };
    this.#stripe = new Stripe(key, { ...settings, ...(url !== undefined && addressOf(url)) });
    this.#options = options;
    this.returnTo = options.returnTo;
  }

  plan(task: NewTask) {
    if (task.kind === "pay_refund") return planRefund(task);
    return task.kind === "fulfil_order" ? planCheckout(task, this.returnTo ?? null) : undefined;
  }

  attempt(task: ConnectorTask, attempt: Attempt): Promise<TaskReport> {
    if (task.kind === "pay_refund") return attemptRefund(this.#stripe, task, attempt);
    return attemptCheckout(this.#stripe, task, attempt.now);
  }

  async webhook({ headers, body }: WebhookRequest, now: number): Promise<TaskUpdate[]> {
    const secret = this.#options.webhookSecret;
    if (!secret) throw new GuichetError("not_found", "no such service is set up to send webhooks here");
    return updatesIn(verified(body, headers.get("stripe-signature"), secret, now));
  }

  /** What the key may not write. It moves no money, and throws if the key is wrong or Stripe does not answer. */
  missingPermissions(): Promise<string[]> {
    return missingPermissions(this.#stripe);
  }
}

function addressOf(url: string): Pick<Stripe.StripeConfig, "protocol" | "host" | "port"> {
  const parsed = parseHttpUrl(url);
  if (!parsed) throw new GuichetError("bad_setting", `"${url}" is not an http or https origin`);
  const { protocol, hostname, port } = parsed;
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

function updatesIn(event: Stripe.Event): TaskUpdate[] {
  const about = ({ metadata }: { metadata: Stripe.Metadata | null }, report: TaskReport) =>
    metadata?.[OUR_ID] ? [{ task: metadata[OUR_ID], report }] : [];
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
