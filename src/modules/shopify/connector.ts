import { DAY_MS } from "../../base/time.ts";
import { enqueue } from "../../db/queue/index.ts";
import { refreshJob } from "../../platform/sync/refresh.ts";
import { planChange } from "../../platform/tasks/changes.ts";
import { moneyRequest, planRefund } from "../../platform/tasks/money.ts";
import { afterDenial } from "../../platform/tasks/send.ts";
import type { TaskKind } from "../../shop/records.ts";
import type {
  Attempt,
  Connector,
  ConnectorTask,
  NewTask,
  TaskReport,
  TaskUpdate,
  WebhookRequest,
} from "../../shop/tasks/connector.ts";
import { type Connection, type ConnectionOptions, NAME } from "./connection.ts";
import { attemptShopifyChange } from "./effects/changes.ts";
import { attemptDraft, planDraft } from "./effects/draft.ts";
import { attemptRefund } from "./effects/refund.ts";
import { attemptReplacement } from "./effects/replacement.ts";
import { attemptReturn } from "./effects/return.ts";
import type { ShopifyTask } from "./effects/send.ts";
import { isGid } from "./ids.ts";
import { recordIn } from "./signatures.ts";
import { REFRESH_JOB } from "./sync/refresh.ts";

const ATTEMPTS: Partial<Record<TaskKind, (task: ShopifyTask) => Promise<TaskReport>>> = {
  pay_refund: attemptRefund,
  stop_order: attemptShopifyChange,
  update_order: attemptShopifyChange,
  receive_return: attemptReturn,
  ship_replacement: attemptReplacement,
  fulfil_order: attemptDraft,
};

export interface ShopifyOptions extends ConnectionOptions {
  /** For how long a draft holds its stock. */
  unpaidDays: number;
}

export class ShopifyConnector implements Connector {
  readonly name = NAME;
  unpaidDays: number;
  readonly #shopify: Connection;
  readonly #options: ShopifyOptions;

  constructor(shopify: Connection, options: ShopifyOptions) {
    this.#shopify = shopify;
    this.#options = options;
    this.unpaidDays = options.unpaidDays;
  }

  /** The mirror keeps Shopify's id for an order as its `paymentRef`. Any other order is left to others. */
  plan(task: NewTask) {
    const { kind, order } = task;
    if (kind === "fulfil_order") return planDraft(task, this.unpaidDays * DAY_MS);
    const id = order.paymentRef;
    if (!isGid("Order", id)) return undefined;
    if (kind === "pay_refund") return planRefund(id, task);
    const isChange = kind === "stop_order" || kind === "update_order";
    return isChange ? planChange(id, task) : moneyRequest(id, order);
  }

  attempt(given: ConnectorTask, { markSent, unmarkSent }: Attempt): Promise<TaskReport> {
    const attempt = ATTEMPTS[given.kind];
    if (!attempt) throw new Error(`Shopify cannot do the task ${given.kind}`);
    const task = { ...given, link: this.#shopify, markSent, unmarkSent };
    return attempt(task).catch((error) => afterDenial(task, error));
  }

  /** Only the record's id is taken from a webhook, so it does not matter how late or how often that comes. */
  async webhook(request: WebhookRequest, now: number): Promise<TaskUpdate[]> {
    const record = recordIn(this.#options, request);
    if (record !== undefined)
      await this.#options.store.database.write([], (tx) => enqueue(tx, refreshJob(REFRESH_JOB, record, now)));
    return [];
  }
}
