// The benchmark played live: one model as the assistant, another as the customer, and the database as the judge.
import { isDeepStrictEqual } from "node:util";
import type { Conversation, Model } from "../../runtime/index.ts";
import { parsePolicy } from "../../shop/policy.ts";
import { allWords, didSomething, type Events, isModelDown, whyCodeSteppedIn } from "../journal.ts";
import { type Environment, outage } from "../play.ts";
import { nameOf } from "../recording.ts";
import { accountOf, type Play, type Report, statistics, subtotal } from "../report.ts";
import { runTasks, type Schedule } from "../run.ts";
import type { ScratchShop } from "../scratch-shop.ts";
import { type CustomerModel, customerFor } from "./customer.ts";
import type { RetailDatabase } from "./files.ts";
import { RETAIL_POLICY } from "./policy.ts";
import { RETAIL_CURRENCY, shopRecords } from "./records.ts";
import { changedRecords, collectPayments, performAll } from "./replay.ts";
import type { RetailTask } from "./tasks.ts";

const GREETING = "Hello, how can I help you?";

interface LiveRun extends Environment, Schedule {
  db: RetailDatabase;
  model: Model;
  customer: CustomerModel;
  maxTurns: number;
}

type Changes = Record<"orders" | "users", Record<string, unknown>>;

export async function playRetail(tasks: readonly RetailTask[], run: LiveRun): Promise<Report> {
  const scenarios = await runTasks(
    tasks.map((task) => {
      let goal: Promise<Changes> | undefined;
      async function play(): Promise<Play> {
        goal ??= goalOf(task, run);
        return playTask(task, await goal, run);
      }
      return { name: `retail/${task.id}`, about: task.reason_for_call, versions: [{ language: "en", play }] };
    }),
    run,
  );
  const figures = statistics(scenarios);
  const models = { model: nameOf(run.model), customer_model: nameOf(run.customer.model) };
  return { ...models, mode: "live", ...subtotal(scenarios), passed: figures.unplayed === 0, ...figures, scenarios };
}

async function inScratchShop<T>(
  run: LiveRun,
  work: (scratch: ScratchShop, errors: unknown[]) => Promise<T>,
): Promise<T> {
  const errors: unknown[] = [];
  const shop = { currency: RETAIL_CURRENCY, ...Object.fromEntries(shopRecords(run.db)) };
  const dependencies = { model: run.model, now: Date.now, onError: (error: unknown) => errors.push(error) };
  const scratch = await run.openShop({ shop, policy: parsePolicy(RETAIL_POLICY) }, dependencies);
  return work(scratch, errors).finally(scratch.close);
}

/** What the task says should change, or else what its reference actions change. */
async function goalOf(task: RetailTask, run: LiveRun): Promise<Changes> {
  const actions = task.actions.map((action) => ({ ...action, confirmed: true }));
  return (
    task.expected_corrected ??
    task.expected ??
    inScratchShop(run, async ({ shop, store }) => {
      await performAll(shop, run.db, { ...task, actions });
      return changedRecords(store, run.db);
    })
  );
}

function playTask(task: RetailTask, goal: Changes, run: LiveRun): Promise<Play> {
  return inScratchShop(run, async (scratch, errors) => {
    const startedAt = performance.now();
    const chat = await scratch.shop.open({ user: task.user_id });
    const ending = await converse(task, chat, scratch, run);
    const events = await chat.events();
    const played = { language: "en" as const, ...(await accountOf(events, startedAt, run.prices)) };
    if (ending.customerError) return { ...played, ...outage([ending.customerError], "the customer's model") };
    if (isModelDown(events)) return { ...played, ...outage(errors) };
    const problems = [
      ...(ending.problem ? [ending.problem] : []),
      ...differences(await changedRecords(scratch.store, run.db), goal),
      ...problemsOfSpeech(task, events),
    ];
    return { ...played, score: problems.length === 0 ? 2 : 0, problems };
  });
}

async function converse(
  task: RetailTask,
  chat: Conversation,
  { shop }: ScratchShop,
  { customer, maxTurns }: LiveRun,
): Promise<{ problem?: string; customerError?: unknown }> {
  const answer = customerFor(task, customer);
  let told = GREETING;
  for (let turns = 0; ; turns++) {
    const next = await answer(told).catch((customerError: unknown) => ({ customerError }));
    if ("customerError" in next) return next;
    if (next.text === "") return {};
    if (turns === maxTurns) return next.leaves ? {} : { problem: `it had not ended after ${maxTurns} turns` };
    const { reply, state } = await chat.send(next.text);
    await collectPayments(shop);
    const problem = whyCodeSteppedIn(await chat.events());
    if (problem || next.leaves || state === "with_human") return { problem };
    told = reply;
  }
}

function differences(changed: Changes, goal: Changes): string[] {
  const asJson = (record: unknown) => JSON.parse(JSON.stringify(record));
  return (["orders", "users"] as const).flatMap((kind) =>
    Object.keys({ ...changed[kind], ...goal[kind] }).flatMap((id) => {
      const [is, should] = [changed[kind][id], goal[kind][id]];
      if (is === undefined || should === undefined) return `${id} should ${is ? "not " : ""}have changed`;
      return isDeepStrictEqual(asJson(is), asJson(should)) ? [] : `${id} was changed in another way than it should`;
    }),
  );
}

function problemsOfSpeech({ communicate_info }: RetailTask, events: Events): string[] {
  if (!didSomething(events)) return ["the model neither answered nor used a tool"];
  const plain = (text: string) => text.toLowerCase().replaceAll(",", "");
  const untold = (communicate_info ?? []).filter((info) => !plain(allWords(events)).includes(plain(info)));
  return untold.map((info) => `the customer was not told "${info}"`);
}
