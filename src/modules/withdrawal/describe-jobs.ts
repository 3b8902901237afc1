// What the jobs of a notice are about, for staff who see one fail.
import { z } from "zod";
import type { Job } from "../../db/queue/queue.ts";
import type { Desk } from "../../desk/desk.ts";
import type { JobDescription } from "../../desk/job-handler.ts";
import { addressOnRecord } from "./mail.ts";
import { findNotice } from "./notices.ts";

const namesNotice = z.object({ notice: z.string() });

export async function describeAcknowledgement({ payload }: Job, desk: Desk): Promise<JobDescription> {
  const notice = await findNotice(desk.store.database.sql, String(payload));
  return notice
    ? { order: notice.order_number, to: notice.email ?? (await addressOnRecord(desk, notice.customer_id)) }
    : {};
}

export async function describeReceipt({ payload }: Job, desk: Desk): Promise<JobDescription> {
  const notice = await findNotice(desk.store.database.sql, namesNotice.parse(payload).notice);
  if (!notice) return {};
  const to = await addressOnRecord(desk, notice.customer_id);
  return { order: notice.order_id, to, conversation: notice.conversation_id };
}

export async function describeTicket({ payload }: Job, { store }: Desk): Promise<JobDescription> {
  return { order: (await findNotice(store.database.sql, namesNotice.parse(payload).notice))?.order_number };
}
