// The auditor is worth something only if it can fail. Each of these bugs is put in from outside, and must be found.
import { expect, test } from "vitest";
import type { Rule } from "./auditor.ts";
import type { ServiceMaker } from "./service.ts";
import { shopifyService } from "./shopify-service.ts";
import { simulate } from "./simulate.ts";
import { stripeService } from "./stripe-service.ts";
import { woocommerceService } from "./woocommerce-service.ts";

const MAX_SEEDS = 100;

function withConnector(change): ServiceMaker {
  return (...args) => {
    const service = stripeService(...args);
    const connectorOn = (network) => service.module(network).connector;
    return { ...service, module: (network) => ({ name: "stripe", connector: change(connectorOn, network) }) };
  };
}

const withAttempt = (change) =>
  withConnector((connectorOn, network) => {
    const connector = connectorOn(network);
    return Object.assign(connector, { attempt: change(connector.attempt.bind(connector)) });
  });

let keys = 0;
const freshKeys = (fetch) => (url, init) => {
  const headers = new Headers(init.headers);
  headers.set("idempotency-key", `key ${++keys}`);
  return fetch(url, { ...init, headers });
};

const losingCompletions = (fetch) => async (url, init) => {
  const response = await fetch(url, init);
  if (String(init.body).includes("draftOrderComplete")) throw new TypeError("fetch failed");
  return response;
};

/** Each attempt at a replacement forgets the last. Few seeds lose the reply that shows it, so here all of them do. */
const forgetfulShopify: ServiceMaker = (...args) => {
  const service = shopifyService(...args);
  function module(network, store) {
    const made = service.module((fetch) => losingCompletions(network(fetch)), store);
    const real = made.connector.attempt.bind(made.connector);
    made.connector.attempt = (task, attempt) =>
      task.kind === "ship_replacement"
        ? real({ ...task, sent: undefined }, { ...attempt, markSent: async () => true })
        : real(task, attempt);
    return made;
  }
  return { ...service, module };
};

const resendingAfter500 = (fetch) => async (url, init) => {
  const response = await fetch(url, init);
  const isFailedRefund = response.status === 500 && init.method === "POST" && String(url).includes("/refunds");
  return isFailedRefund ? fetch(url, init) : response;
};

const retryingWooCommerce: ServiceMaker = (...args) => {
  const service = woocommerceService(...args);
  return {
    ...service,
    module: (network, store) => service.module((fetch) => resendingAfter500(network(fetch)), store),
  };
};

/** `first` is a seed that once showed the bug. If a change moves it, the search goes on through all the others. */
const BUGS: { bug: string; rule: Rule; first?: number; service?: ServiceMaker; store?(real): object }[] = [
  {
    bug: "a fresh key at each try",
    rule: "overpaid",
    first: 7,
    service: withConnector((connectorOn, network) => connectorOn((fetch) => freshKeys(network(fetch)))),
  },
  {
    bug: "sending again after the key's life",
    rule: "overpaid",
    first: 10,
    service: withAttempt(
      (real) => (task, attempt) => real({ ...task, entry: { ...task.entry, at: attempt.now } }, attempt),
    ),
  },
  { bug: "ordering a replacement again after a lost reply", rule: "overpaid", first: 17, service: forgetfulShopify },
  { bug: "sending a refund again after WooCommerce's 500", rule: "overpaid", first: 17, service: retryingWooCommerce },
  {
    bug: "a next attempt that is never stored",
    rule: "lost",
    store: (real) => ({ ...real, database: { ...real.database, write: async () => {} } }),
  },
  {
    bug: "a job that is never finished",
    rule: "stuck",
    store: (real) => ({ ...real, outbox: { ...real.outbox, finish: async () => {} } }),
  },
  {
    bug: "taking silence for success",
    rule: "untrue",
    service: withAttempt(
      (real) =>
        (...args) =>
          real(...args).catch(() => ({ status: "done" })),
    ),
  },
  {
    bug: "ignoring webhooks",
    rule: "disagrees",
    first: 5,
    service: withConnector((connectorOn, network) => Object.assign(connectorOn(network), { webhook: async () => [] })),
  },
];

test.each(BUGS)(
  "$bug is found: $rule",
  async ({ rule, first = 1, service = stripeService, store }) => {
    const rules = [];
    for (let tried = 0; tried < MAX_SEEDS && !rules.includes(rule); tried++) {
      const seed = 1 + ((first - 1 + tried) % MAX_SEEDS);
      const { findings } = await simulate(seed, service, store);
      rules.push(...findings.map((finding) => finding.split(":")[0]));
    }
    expect(rules).toContain(rule);
  },
  180_000,
);
