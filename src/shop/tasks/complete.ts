import { z } from "zod";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import { GuichetError, refuse } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import type { ShopRecords } from "../data.ts";
import type { ConnectorStatus, LedgerEntry } from "../entry.ts";
import { awaitsStaff, MONEY_LOCK, type PresentOrder } from "../ledger.ts";
import type { Policy } from "../policy.ts";
import { defineAction } from "../tools/kit.ts";
import { wordingFor } from "../wording.ts";
import { bookAnswer } from "./answers.ts";
import { isAssigned } from "./assign.ts";
import type { Connector } from "./connector.ts";
import { CHOICES, type Choice, choicesOf, type TaskDetails } from "./kinds.ts";
import { factsOfDone } from "./notices.ts";
import { entryStateIn, eventOf, nextState, stateOf } from "./states.ts";

const answerInput = z.object({
  task: z.string(),
  staff: z.string(),
  choice: z.enum(Object.values(CHOICES).flat()),
  items: z.array(z.object({ sku: z.string(), quantity: z.int().min(1) })).optional(),
});

/** Staff's answer moves money and stock, so it takes the same door as a customer's. No model is offered this tool. */
export function completeTask(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "complete_task",
    description: "Record how staff ended a task, and book what follows from it.",
    input: answerInput,
    // An import's task may be about an order that has no customer.
    guests: true,

    async prepare(terms, { data, now, locale }) {
      const task = await taskIn(data, terms.task, now);
      if (task.done) return refuse("already_done", `${task.done.by} has done this task.`);
      if (!choicesOf(task).includes(terms.choice)) return refuse("task_changed", "It has changed: read it again.");
      return { terms, recap: `${terms.task}: ${STAFF_PHRASES[locale].choices[terms.choice]}`, locks: [MONEY_LOCK] };
    },

    async commit({ items, ...closes }, context) {
      const { data, now, locale, language } = context;
      const { choice } = closes;
      const task = await taskIn(data, closes.task, now);
      const subject = task.order ?? (task.orderId === null ? undefined : { id: task.orderId });
      const books = new Books({ ...context, conversation: task.conversationId }, subject, connectors);
      await books.add("task_done", { closes });
      await advance({ data, books, now }, task, choice);

      const { order, customerId } = task;
      const customer = customerId === null ? undefined : await data.customer(customerId);
      const wording = wordingFor(language, order?.currency ?? (await data.currency()), customer);
      const reread = async (before: PresentOrder) => (await taskIn(data, task.id, now)).order ?? before;
      const answer = { task, choice, items, policy, customer, books, wording };
      const notice = order && (await bookAnswer({ ...answer, order, reread: () => reread(order) }));
      const facts = choice === "done" && task.entry && order ? factsOfDone(task.entry, order) : undefined;
      if (notice && task.conversationId !== null)
        await data.notifyLater(task.conversationId, { key: task.id, text: notice, facts }, now);
      return { receipt: notice ?? STAFF_PHRASES[locale].choices[choice], output: { notice, facts } };
    },
  });
}

type Writing = { data: ShopRecords; books: Books; now: number };

async function advance(writing: Writing, task: TaskDetails, choice: Choice): Promise<void> {
  const { data, now } = writing;
  const { entry, order } = task;
  if (!entry) return;
  const before = stateOf(entry, task);
  const after = nextState(before, eventOf(choice));
  const state = entryStateIn(after, entry.errand?.task);
  if (after === before || state === entry.state) return;
  // Staff stand in for the report that never came, so a later failure is handled as it is after any other report.
  await data.amend({ ...(after === "done" ? withStatus(entry, "done") : entry), state }, now);
  if (after === "dropped" && order) await dropFollowers(writing, entry, order);
}

async function dropFollowers({ data, books, now }: Writing, dropped: LedgerEntry, order: PresentOrder) {
  for (const entry of order.entries.filter(({ id }) => id !== dropped.id)) {
    const isUnpaidRefund = entry.kind === "refund" && entry.about === dropped.id && awaitsStaff(order, entry);
    if (isUnpaidRefund)
      await books.add("task_done", { closes: { task: entry.id, staff: "Guichet", choice: "dropped" } });
    const waitsForIt = entry.about === dropped.id && entry.errand?.status === "open";
    // A chat order that was cancelled here and then paid at its link goes ahead after all, so both cancellations go.
    const isEarlierCancellation =
      dropped.kind === "cancellation" && entry.kind === "cancellation" && !isAssigned(entry);
    if (waitsForIt || isUnpaidRefund || isEarlierCancellation)
      await data.amend({ ...withStatus(entry, "failed"), state: "failed" }, now);
  }
}

function withStatus(entry: LedgerEntry, status: ConnectorStatus): LedgerEntry {
  return { ...entry, errand: entry.errand && { ...entry.errand, status } };
}

export async function taskIn(data: ShopRecords, id: string, now: number): Promise<TaskDetails> {
  const task = await data.task(id, now);
  if (!task) throw new GuichetError("not_found", `there is no task ${id}`);
  return task;
}
