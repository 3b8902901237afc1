// What a transaction has to tell a customer is stored with it as a job, so a crash before the telling loses nothing.
import { z } from "zod";
import { enqueue } from "../db/queue/index.ts";
import type { Fact } from "../runtime/index.ts";
import { unlessGone } from "../shop/tasks/index.ts";
import type { Desk } from "./desk.ts";
import { described } from "./job-handler.ts";
import type { Module } from "./module.ts";

const NOTIFY_JOB = "tell";
/** The process that books a notice gives it at once. The job is there in case that process dies first. */
const NOTIFY_AFTER_MS = 5_000;

const payloadSchema = z.object({ key: z.string(), text: z.string(), facts: z.array(z.custom<Fact>()).optional() });

export const notices: Module = {
  name: "notices",

  async on(event, tx) {
    if (event.type !== "notice_booked") return;
    const { conversation, key, text, facts, at } = event;
    const job = {
      id: `${NOTIFY_JOB} ${key}`,
      kind: NOTIFY_JOB,
      conversation,
      payload: { key, text, ...(facts && { facts }) },
    };
    await enqueue(tx, { ...job, dueAt: at + NOTIFY_AFTER_MS });
  },

  jobs: {
    [NOTIFY_JOB]: described<Desk>(
      async ({ conversation, payload }, { shop }) => {
        const { key, text, facts } = payloadSchema.parse(payload);
        if (conversation !== null) await shop.conversation(conversation).notify(text, { key, facts }).catch(unlessGone);
      },
      ({ payload }) => ({ text: payloadSchema.parse(payload).text }),
    ),
  },
};
