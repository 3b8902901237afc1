// Staff's side of the shop: what is booked and waits for a person, and what happens when nobody acts.

import { DAY_MS } from "../../base/time.ts";
import { GuichetError, type Locale, type Runtime, type RuntimeOptions } from "../../runtime/index.ts";
import type { ShopAgents } from "../agents.ts";
import type { ShopRecords } from "../data.ts";
import { keyOf, mergedItems, unitsIn } from "../decisions/goods.ts";
import type { Item } from "../decisions/order.ts";
import type { Policy } from "../policy.ts";
import { taskIn } from "./complete.ts";
import { describeTask, type Task } from "./describe.ts";
import { choicesOf, defaultChoice, divisibleGoods, type TaskDetails, type TaskFilter } from "./kinds.ts";

const PAGE = 50;
const MAX_PAGE = 200;

export interface TaskQuery extends Partial<TaskFilter> {
  locale?: Locale;
}

export interface TaskPage {
  items: Task[];
  /** The `after` of the next page, if there is one. */
  next: string | null;
  /** Over all pages. */
  total: number;
}

export interface TaskAnswer {
  staff: string;
  /** May be left out when the task has only one, or only `done` and `too_late`. */
  choice?: string;
  /** Of the task's `goods`, those that staff accept. Default: all. The others are refused. */
  items?: { sku: string; quantity: number }[];
  /** Of the task that is returned. */
  locale?: Locale;
}

export interface StaffWork {
  /** The open tasks, unless `status` says otherwise. */
  tasks(query?: TaskQuery): Promise<TaskPage>;
  /** Takes effect once: answering again, either way, changes nothing and returns the task as it was first ended. */
  completeTask(id: string, answer: TaskAnswer): Promise<Task>;
  /**
   * Sweeps intents, expires approvals and cancels the chat orders that stayed unpaid. An item that fails goes to
   * `onError`, and does not stop the others. Call it now and then, from any process.
   */
  chores(): Promise<{ unpaidOrders: string[]; expiredApprovals: string[] }>;
}

interface Parts {
  runtime: Runtime<ShopRecords>;
  agents: ShopAgents;
  store: { readonly data: ShopRecords };
  policy: Policy;
  now(): number;
  onError: NonNullable<RuntimeOptions<ShopRecords>["onError"]>;
}

export function staffWork(parts: Parts): StaffWork {
  const { runtime, store, policy, now } = parts;

  return {
    async tasks({ status = "open", kind, after, limit = PAGE, locale = "en" } = {}) {
      if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE)
        throw new GuichetError("bad_input", `a page has 1 to ${MAX_PAGE} tasks, not ${limit}`);
      const found = await store.data.tasks({ status, kind, after, limit: limit + 1 }, now());
      const reader = { shopCurrency: await store.data.currency(), policy, locale };
      const items: Task[] = [];
      for (const task of found.slice(0, limit)) items.push(await describeTask(store.data, task, reader));
      const next = found.length > limit ? (items.at(-1)?.id ?? null) : null;
      return { items, next, total: await store.data.countTasks({ status, kind }) };
    },

    async completeTask(id, { locale = "en", ...answer }) {
      const task = await taskIn(store.data, id, now());
      if (!task.done) await complete(parts, task, answer);
      const reader = { shopCurrency: await store.data.currency(), policy, locale };
      return describeTask(store.data, await taskIn(store.data, id, now()), reader);
    },

    async chores() {
      await runtime.sweepIntents();
      const expired = await runtime.expireApprovals();
      return { unpaidOrders: await cancelUnpaid(parts), expiredApprovals: expired.map(({ id }) => id) };
    },
  };
}

/** Returns false if someone else ended the task first. */
async function complete({ runtime, agents }: Parts, task: TaskDetails, answer: TaskAnswer): Promise<boolean> {
  const choices = choicesOf(task);
  const choice = answer.choice === undefined ? defaultChoice(choices) : choices.find((id) => id === answer.choice);
  if (!choice) throw new GuichetError("bad_input", `the choices for this task are: ${choices.join(", ")}`);
  if (answer.staff.trim() === "") throw new GuichetError("bad_input", "a task needs the name of who did it");

  const chat = task.conversationId === null ? undefined : runtime.conversation(task.conversationId);
  const transcript = await chat?.transcript().catch(unlessGone);
  const request = { task: task.id, staff: answer.staff, choice, items: acceptedItems(task, choice, answer.items) };
  const outcome = await runtime.coordinate({ request, language: transcript?.language }, (run) => {
    if (task.customerId !== null) run.as(task.customerId);
    run.grant(agents.complete, {
      scope: request,
      covers: (terms) => terms.task === task.id && terms.choice === choice,
    });
    return run.caller(agents.staff)(agents.complete, request);
  });

  if (outcome.status === "done") {
    const { notice, facts } = outcome.effect.output;
    if (notice) await chat?.notify(notice, { key: task.id, facts }).catch(unlessGone);
    return true;
  }
  if ("code" in outcome && outcome.code === "already_done") return false;
  const cause = "code" in outcome ? outcome.message : outcome.status;
  throw new GuichetError("task_failed", `task ${task.id} is still open: ${cause}`);
}

function acceptedItems(task: TaskDetails, choice: string, items: Item[] | undefined): Item[] | undefined {
  if (items === undefined) return undefined;
  const goods = divisibleGoods(task);
  if (goods.length === 0 || choice === "refused")
    throw new GuichetError("bad_input", "items can be named only when receiving a return of several units");
  if (items.some(({ quantity }) => !Number.isInteger(quantity) || quantity < 0))
    throw new GuichetError("bad_input", "each quantity must be a whole number, from 0");

  const accepted = mergedItems(items).filter(({ quantity }) => quantity > 0);
  for (const { sku, quantity } of accepted) {
    const returned = unitsIn(goods.filter((it) => keyOf(it) === sku));
    if (quantity > returned)
      throw new GuichetError("bad_input", `this return has ${returned} of ${sku}, not ${quantity}`);
  }
  if (accepted.length === 0) throw new GuichetError("bad_input", "to accept none of the items, choose refused");
  return accepted;
}

/** Swallows "not_found": the conversation was erased, or the task came from a run, which has nobody to tell. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof GuichetError && error.code === "not_found")) throw error;
}

async function cancelUnpaid(parts: Parts): Promise<string[]> {
  const { store, policy, now, onError } = parts;
  const cutoff = now() - policy.orders.unpaid_days * DAY_MS;
  const cancelled: string[] = [];
  for (let after: string | undefined; ; ) {
    const page = await store.data.tasks({ status: "open", kind: "fulfil_order", after, limit: PAGE }, now());
    for (const task of page) {
      if (task.openedAt > cutoff) return cancelled;
      const { order } = task;
      const isUnpaid = order?.status === "pending" && order.paid === 0 && order.total > 0;
      if (!isUnpaid) continue;
      try {
        if (await complete(parts, task, { staff: "Guichet", choice: "not_paid" })) cancelled.push(order.id);
      } catch (error) {
        onError(error, { conversation: task.conversationId ?? "", source: `cancellation of ${order.id}` });
      }
    }
    if (page.length < PAGE) return cancelled;
    after = page.at(-1)?.id;
  }
}
