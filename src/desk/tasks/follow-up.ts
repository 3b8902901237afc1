import { type AssignedTask, withAssignment } from "../../shop/tasks/assign.ts";
import { unlessGone } from "../../shop/tasks/index.ts";
import { noticeFor } from "../../shop/tasks/notices.ts";
import type { Desk } from "../desk.ts";
import { attemptNow } from "./jobs.ts";
import { withTask } from "./transaction.ts";

/** Tells the customer how the task stands, then starts the tasks that were waiting for it. */
export async function followUp(id: string, desk: Desk): Promise<void> {
  const task = await desk.store.data.assignedTask(id, desk.now());
  if (!task) return;
  await tellCustomer(task, desk);
  if (task.entry.state !== "done") return;
  const waiting = task.order.entries.filter((entry) => entry.about === id && entry.errand?.status === "open");
  for (const entry of waiting) attemptNow(entry.id, desk);
}

async function tellCustomer(task: AssignedTask, desk: Desk): Promise<void> {
  const { conversationId } = task.assignment;
  const chat = conversationId === null ? undefined : desk.shop.conversation(conversationId);
  const transcript = await chat?.transcript().catch(unlessGone);
  const language = desk.shop.languages.get(transcript?.language);
  const staffLocale = desk.config.staff_language ?? transcript?.locale ?? "en";
  const notice = noticeFor(task, language, staffLocale);
  if (!notice) return;
  const { text, facts, step, handOff } = notice;
  const key = `${task.id} ${step}`;
  if (transcript?.messages.some((message) => message.notice === key)) return;

  async function isStillTrue(): Promise<boolean> {
    const present = await desk.store.data.assignedTask(task.id, desk.now());
    return present !== undefined && noticeFor(present, language, staffLocale)?.step === step;
  }
  const wasTold = await chat?.notify(text, { key, handOff, facts, isStillTrue }).then(() => true, unlessGone);
  const needsConversation = !wasTold && handOff !== undefined;
  if (needsConversation && (await openConversationFor(task, desk))) await followUp(task.id, desk);
}

/** A ticket needs a conversation, and a coordinator's refund has none. Returns false for a customer who was erased. */
async function openConversationFor({ id, entry, assignment }: AssignedTask, desk: Desk): Promise<boolean> {
  const user = entry.customerId;
  if (user === null || !(await desk.store.data.customer(user))) return false;
  const chat = await desk.shop.open({ user });
  await withTask(id, desk, async ({ task, data, now }) => {
    // If another attempt has opened a conversation meanwhile, the ticket belongs in that one.
    const isUnchanged = task.assignment.conversationId === assignment.conversationId;
    if (isUnchanged) await data.amend(withAssignment(task, { conversationId: chat.id }), now);
  });
  return true;
}
