import { z } from "zod";
import { defineAgent, GuichetError, refuse } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import type { ShopData } from "../data.ts";
import type { PresentOrder } from "../ledger.ts";
import { STAFF_PHRASES } from "../phrases/staff.ts";
import { defineAction, MONEY_LOCK } from "../tools/kit.ts";
import { wordingFor } from "../wording.ts";
import { CHOICES, type Choice, choicesOf, type TaskFile } from "./kinds.ts";
import { settle } from "./settle.ts";

/** Staff's word moves money and stock, so it takes the same door as a customer's. No model is offered this tool. */
export const completeTask = defineAction({
  name: "complete_task",
  description: "Record how staff ended a task, and book what follows from it.",
  input: z.object({ task: z.string(), staff: z.string(), choice: z.enum(Object.values(CHOICES).flat()) }),
  // An import's task may be about an order that has no customer.
  guests: true,

  async prepare(terms, { data, now, locale }) {
    const task = await taskIn(data, terms.task, now);
    if (task.done) return refuse("already_done", `${task.done.by} has done this task.`);
    if (!choicesOf(task).includes(terms.choice)) return refuse("task_changed", "It has changed: read it again.");
    return { terms, recap: `${terms.task}: ${STAFF_PHRASES[locale].choices[terms.choice]}`, locks: [MONEY_LOCK] };
  },

  async commit(closes, context) {
    const { data, now, locale } = context;
    const { choice } = closes;
    const task = await taskIn(data, closes.task, now);
    const books = new Books({ ...context, conversation: task.conversationId }, task.orderId);
    await books.add("task_done", { closes });
    await settlePending(data, task, choice, now);

    const { order, customerId, entry } = task;
    // Staff stand in for the report that never came, so a later failure is handled as after any other.
    if (choice === "found" && entry?.errand)
      await data.amend({ ...entry, state: "done", errand: { ...entry.errand, status: "done" } }, now);
    const customer = customerId === null ? undefined : await data.customer(customerId);
    const wording = wordingFor(locale, await data.currency(), customer);
    const reread = async (before: PresentOrder) => (await taskIn(data, task.id, now)).order ?? before;
    const notice =
      order && (await settle({ task, choice, order, customer, books, wording, reread: () => reread(order) }));
    if (notice && task.conversationId !== null)
      await data.tellLater(task.conversationId, { key: task.id, text: notice }, now);
    return { receipt: notice ?? STAFF_PHRASES[locale].choices[choice], output: { notice } };
  },
});

/** An entry that is dropped takes with it those that were waiting for it. */
async function settlePending(data: ShopData, { entry, order }: TaskFile, choice: Choice, now: number): Promise<void> {
  const isDropped = choice === "dropped" || choice === "not_done";
  // A refund that staff are to pay counts from when it is booked, so it is dropped without having been pending.
  if (!entry || (entry.state !== "pending" && choice !== "dropped")) return;
  await data.amend({ ...entry, state: isDropped ? "failed" : "done" }, now);
  for (const next of isDropped ? (order?.entries ?? []) : []) {
    if (next.about === entry.id && next.errand?.status === "open")
      await data.amend({ ...next, state: "failed", errand: { ...next.errand, status: "failed" } }, now);
    // A chat order that was cancelled here, then paid at its link, goes ahead after all.
    if (entry.kind === "cancellation" && next.kind === "cancellation" && !next.errand)
      await data.amend({ ...next, state: "failed" }, now);
  }
}

export const staffAgent = defineAgent<ShopData>({
  name: "staff",
  instructions: "Played by code, on the word of staff.",
  tools: [completeTask],
});

export async function taskIn(data: ShopData, id: string, now: number): Promise<TaskFile> {
  const task = await data.task(id, now);
  if (!task) throw new GuichetError("not_found", `there is no task ${id}`);
  return task;
}
