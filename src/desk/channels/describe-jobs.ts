// What the channels' jobs are about, for staff who see one fail.
import type { Job } from "../../db/queue/queue.ts";
import type { Desk } from "../desk.ts";
import type { JobDescription } from "../job-handler.ts";
import { contactOf, customerIn } from "./contact.ts";
import { bodyOf, findInbound } from "./inbound.ts";
import { draftOf } from "./outbound.ts";

export async function describeAnswer({ payload }: Job, { store }: Desk): Promise<JobDescription> {
  const message = await findInbound(store.database.sql, String(payload));
  if (!message) return {};
  // Its text is left out, since it may not have been redacted yet.
  return { from: message.address, subject: bodyOf(message).subject, conversation: message.conversation_id };
}

/** For a job that has yet to write its message. */
export async function describeRecipient({ conversation }: Job, desk: Desk): Promise<JobDescription> {
  if (conversation === null) return {};
  const customer = (await customerIn(desk.store.database.sql, conversation)) ?? null;
  return { to: (await contactOf(desk, conversation, customer))?.address };
}

export async function describeSend({ payload }: Job, { store }: Desk): Promise<JobDescription> {
  const all = store.database.sql.selectFrom("outbound_messages").select(["address", "body"]);
  const message = await all.where("key", "=", String(payload)).executeTakeFirst();
  if (!message) return {};
  const { subject, blocks } = draftOf(message);
  return { to: message.address, subject, text: blocks.map(({ text }) => text).join(" ") };
}
