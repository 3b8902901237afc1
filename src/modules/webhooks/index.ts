// Tells the shop's own systems, and its team chat, what happened.

import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import { inLane } from "../../db/queue/queue.ts";
import { failed, ok } from "../../desk/check.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import type { Desk } from "../../desk/desk.ts";
import { describeEvent } from "../../desk/events/data.ts";
import { describeEventJob } from "../../desk/events/describe-job.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import type { ShopEventRef } from "../../desk/events/shop-events.ts";
import { defineFeature } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import type { Module } from "../../desk/module.ts";
import { type Endpoint, endpointsSchema } from "./endpoints.ts";
import type { WebhookSender } from "./sender.ts";

const WEBHOOK_JOB = "webhook";

type Delivery = ShopEventRef & { endpoint: string };

export const webhooks = defineFeature({
  name: "webhooks",
  settings: { webhooks: endpointsSchema },

  async load({ config, env, isServer }) {
    const sender = isServer ? (await import("./sender.ts")).webhookSender(config.webhooks, env) : undefined;
    return webhooksModule(config.webhooks, sender);
  },

  /** It sends nothing, since a receiver would take that for news. */
  async check({ config, env }) {
    try {
      (await import("./sender.ts")).webhookSender(config.webhooks, env);
      const each = Object.entries(config.webhooks).map(
        ([name, it]) => `${name} (${it.format}, ${it.events.length} event(s))`,
      );
      return ok(each.join(", ") || "none");
    } catch (error) {
      return failed(error, `Correct ${CONFIG_FILE} or .env. docs/webhooks.md says how.`);
    }
  },
});

/** Without a sender, it only queues the deliveries, for a process that has one. */
export function webhooksModule(endpoints: Record<string, Endpoint>, sender: WebhookSender | undefined): Module {
  return {
    name: "webhooks",
    on: queueDeliveries,
    start: ({ store }) => store.database.write(["subscriptions"], (tx) => subscribe(tx, endpoints)),
    jobs: sender && {
      [WEBHOOK_JOB]: described<Desk>(
        async ({ payload }, { store }) => {
          const { endpoint, ...ref } = payload as Delivery;
          const event = await describeEvent(ref, store);
          if (event) await sender.send(endpoint, event);
        },
        async ({ payload }, { store }) => {
          const { endpoint, ...ref } = payload as Delivery;
          // Any part of a URL may be a secret, even its host, so an endpoint goes by its name.
          return { ...(await describeEventJob(ref, store)), to: endpoint };
        },
      ),
    },
  };
}

/** Subscriptions are stored, so every process that writes queues jobs for those of the latest server to start. */
async function subscribe(tx: Sql, endpoints: Record<string, Endpoint>): Promise<void> {
  const rows = Object.entries(endpoints).flatMap(([endpoint, { events }]) =>
    events.map((event) => ({ endpoint, event })),
  );
  const stored = await tx.selectFrom("subscriptions").select(["endpoint", "event"]).execute();
  const listed = (all: typeof stored) => String(all.map(({ endpoint, event }) => `${endpoint} ${event}`).sort());
  // A server that has nothing to write can start on a full disk.
  if (listed(stored) === listed(rows)) return;
  await tx.deleteFrom("subscriptions").execute();
  if (rows.length > 0) await tx.insertInto("subscriptions").values(rows).execute();
}

const queueDeliveries: Reaction = async (cause, tx) => {
  if (cause.type !== "shop_event") return;
  const { type, subject, at } = cause.event;
  for (const { endpoint } of await tx
    .selectFrom("subscriptions")
    .select("endpoint")
    .where("event", "=", type)
    .execute()) {
    const id = `${WEBHOOK_JOB} ${endpoint} ${type} ${subject} ${at}`;
    const payload: Delivery = { endpoint, ...cause.event };
    await enqueue(tx, { id, kind: inLane(WEBHOOK_JOB, endpoint), conversation: null, payload, dueAt: at });
  }
};
