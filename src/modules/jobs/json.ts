import { z } from "@hono/zod-openapi";
import { cutTo } from "../../base/cut.ts";
import { iso } from "../../base/time.ts";
import { type FailedJob, withoutLane } from "../../db/queue/queue.ts";
import { customerIn } from "../../desk/channels/contact.ts";
import type { Desk } from "../../desk/desk.ts";
import { EVENT_TYPES } from "../../desk/events/shop-events.ts";
import { time } from "../../server/fields.ts";
import { TASK_KINDS } from "../../shop/records.ts";

const MAX_CHARS = 200;

const aboutSchema = z.object({
  to: z.string().describe("An address, or the name of a webhook, a service or an extension"),
  from: z.string(),
  subject: z.string(),
  text: z.string().describe(`Its first ${MAX_CHARS} characters`),
  event: z.enum(EVENT_TYPES),
  task: z.enum(TASK_KINDS),
  order_id: z.string(),
  amount: z.string(),
  currency: z.string(),
  conversation_id: z.string().describe("The one to look at, even if the job does not belong to it"),
});

/** Without its payload, which may hold a sign-in code or an address. */
export const jobSchema = z
  .object({
    id: z.string(),
    kind: z.string(),
    conversation_id: z.string().nullable(),
    attempts: z.int(),
    error: z.string().nullable(),
    about: aboutSchema.partial(),
    first_failed_at: time.nullable(),
    last_failed_at: time.nullable(),
    next_attempt_at: time.nullable().describe("Null if it was given up, or is being attempted now"),
  })
  .openapi("FailedJob");

export async function jobJson(job: FailedJob, desk: Desk): Promise<z.infer<typeof jobSchema>> {
  const { id, kind, conversation, attempts, error } = job;
  const timeOf = (at: number | null) => (at === null ? null : iso(at));
  return {
    id,
    kind: withoutLane(kind),
    conversation_id: conversation,
    attempts,
    error,
    about: await aboutJson(job, desk),
    first_failed_at: timeOf(job.firstFailedAt),
    last_failed_at: timeOf(job.lastFailedAt),
    next_attempt_at: timeOf(job.nextAt),
  };
}

async function aboutJson(job: FailedJob, desk: Desk): Promise<Partial<z.infer<typeof aboutSchema>>> {
  const { to, from, subject, text, event, task, order, money, ...described } = await desk.outbox.describe(job, desk);
  const conversation = described.conversation ?? job.conversation;
  // A payout outlives the conversation in which it was asked for.
  const isThere = conversation !== null && (await customerIn(desk.store.database.sql, conversation)) !== undefined;
  return {
    to: shortened(to),
    from: shortened(from),
    subject: shortened(subject),
    text: shortened(text),
    event,
    task,
    order_id: shortened(order),
    ...money,
    conversation_id: isThere ? conversation : undefined,
  };
}

function shortened(text: string | null | undefined): string | undefined {
  return text ? cutTo(MAX_CHARS, text) : undefined;
}
