// Extensions as modules. Their code is the shop's own, so what it returns is checked and its time is limited.

import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { storedFor } from "../../db/extension-storage.ts";
import { enqueue } from "../../db/queue/index.ts";
import { inLane, type Job } from "../../db/queue/queue.ts";
import type { Desk } from "../../desk/desk.ts";
import { describeEvent } from "../../desk/events/data.ts";
import { describeEventJob } from "../../desk/events/describe-job.ts";
import type { ShopEventRef } from "../../desk/events/shop-events.ts";
import { described, type JobDescription } from "../../desk/job-handler.ts";
import type { Module } from "../../desk/module.ts";
import { GuichetError } from "../../runtime/index.ts";
import { CONNECTOR_STATUSES } from "../../shop/entry.ts";
import { MAX_AMOUNT } from "../../shop/money.ts";
import type { Connector } from "../../shop/tasks/connector.ts";
import { deskChannel } from "./channel.ts";
import type { Extension } from "./extension.ts";
import { inTime } from "./in-time.ts";

const REACTION_JOB = "extension";

type QueuedReaction = ShopEventRef & { extension: string };

export function moduleOf({ name, tools, hooks = [], instructions, languages, connector, channel }: Extension): Module {
  return {
    name,
    tools,
    hooks: () => hooks,
    instructions,
    languages,
    connector: connector && guarded(connector),
    channel: channel && deskChannel(channel),
  };
}

/** Their reactions, and the data that they have stored. That is exported and erased even once its extension is gone. */
export function sharedModule(extensions: readonly Extension[]): Module {
  return {
    name: "extensions",

    async on(cause, tx) {
      if (cause.type !== "shop_event") return;
      const { type, subject, at } = cause.event;
      for (const { name } of extensions.filter(({ on }) => on?.[type])) {
        const payload: QueuedReaction = { extension: name, ...cause.event };
        const id = `${REACTION_JOB} ${name} ${type} ${subject} ${at}`;
        await enqueue(tx, { id, kind: inLane(REACTION_JOB, name), conversation: null, payload, dueAt: at });
      }
    },

    jobs: {
      [REACTION_JOB]: described<Desk>(async ({ payload }, { store }) => {
        const { extension, ...ref } = payload as QueuedReaction;
        const react = extensions.find(({ name }) => name === extension)?.on?.[ref.type];
        // During a deploy, a newer server may have it.
        if (!react) throw new Error(`the extension ${extension} has no reaction to ${ref.type} here`);
        const event = await describeEvent(ref, store);
        const what = `the reaction of ${extension} to ${ref.type}`;
        try {
          if (event) await inTime(what, react(event, { data: store.data }));
        } catch (cause) {
          // The log and `guichet doctor` show this message, and nothing else there names the extension.
          throw new Error(`${what} failed: ${messageOf(cause)}`, { cause });
        }
      }, describeReaction),
    },

    erase: { customer: (tx, ids) => tx.deleteFrom("extension_data").where("customer_id", "in", ids).execute() },
    export: { customer: async (ids, { store }) => ({ extension_data: await storedFor(store.database.sql, ids) }) },
  };
}

async function describeReaction({ payload }: Job, { store }: Desk): Promise<JobDescription> {
  const { extension, ...ref } = payload as QueuedReaction;
  return { ...(await describeEventJob(ref, store)), to: extension };
}

const reportSchema = z.strictObject({
  status: z.enum(CONNECTOR_STATUSES),
  ref: z.string().min(1).optional(),
  cause: z.string().optional(),
  link: z.url({ protocol: /^https?$/ }).optional(),
  payment: z.strictObject({ ref: z.string().min(1), amount: z.int().positive().max(MAX_AMOUNT) }).optional(),
  keepsOrder: z.boolean().optional(),
  isDeclined: z.boolean().optional(),
  stopsGoods: z.boolean().optional(),
});
const updatesSchema = z.array(z.strictObject({ task: z.string(), report: reportSchema.optional() }));

/** A report that makes no sense counts as no answer, so the task is attempted again and in the end goes to staff. */
function guarded(connector: Connector): Connector {
  const { name } = connector;
  async function checked<T>(method: string, schema: z.ZodType<T>, answer: unknown): Promise<T> {
    const result = schema.safeParse(await inTime(`the ${method} of ${name}`, answer));
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    throw new GuichetError(
      "bad_definition",
      `the ${method} of ${name} returned a bad ${issue?.path.join(".") || "value"}: ${issue?.message}`,
    );
  }

  return {
    name,
    plan(task) {
      // The entry is about to be booked, so the connector gets a copy.
      const request = connector.plan(structuredClone(task));
      if (request instanceof Promise) throw new GuichetError("bad_definition", `the plan of ${name} must not be async`);
      return request;
    },
    attempt: async (task, attempt) => checked("attempt", reportSchema, connector.attempt(task, attempt)),
    webhook:
      connector.webhook &&
      (async (request, now) => checked("webhook", updatesSchema, connector.webhook?.(request, now))),
  };
}
