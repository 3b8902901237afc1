import type { DeskStore } from "../../db/store.ts";
import { type Comparison, compare } from "../../desk/cost/compare.ts";
import { costJson, roundUsd, spendJson, usageJson } from "../../desk/cost/json.ts";
import { MODEL_NAME } from "../../desk/cost/settings.ts";
import { Spending } from "../../desk/cost/spend.ts";
import { type Cost, costOf, type Prices, priceOf, usageIn } from "../../models/prices.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, dollars, print, printJson } from "../output.ts";
import { readConfig } from "../settings.ts";
import { withStore } from "../setup.ts";

interface Options {
  days: number;
  conversation?: string;
  compare?: string[];
  monthly?: number;
  json?: boolean;
}

/** `rows` are what the table shows: models, or calls. */
type Traffic = { cost: Cost & { conversations: number }; rows: Cost["models"]; title: string; json: object };

const count = new Intl.NumberFormat("en").format;

export function run({ days, conversation, compare: models = [], monthly, json }: Options): Promise<void> {
  const misnamed = models.find((name) => !MODEL_NAME.test(name));
  if (misnamed !== undefined) throw new GuichetError("bad_input", `--compare: "${misnamed}" must be PROVIDER:NAME`);
  const config = readConfig();
  const { prices } = config;

  return withStore(async (store) => {
    const traffic = await (conversation === undefined
      ? ofPeriod(new Spending(store.database, config, Date.now), days)
      : ofConversation(store, conversation, prices));
    const isComparing = models.length > 0 || monthly !== undefined;
    if (isComparing && traffic.cost.conversations === 0) {
      throw new GuichetError("bad_input", "there is no traffic to go by: first hold a few conversations with a model");
    }
    const comparisons = isComparing ? await compare(traffic.cost, { models, monthly, prices }) : [];
    if (json) return printJson({ ...traffic.json, comparisons: comparisons.map(comparisonJson) });

    if (traffic.rows.length === 0) return print(`${traffic.title}: no model was called.`);
    print(`${traffic.title}: ${dollars(traffic.cost.usd)}`, "", ...usageTable(traffic.rows));
    if (isComparing) print("", ...comparisonTable(comparisons, traffic.cost.conversations, monthly));
    const unpriced = new Set(
      [...traffic.rows, ...comparisons].flatMap(({ model, usd }) => (usd === null && model) || []),
    );
    if (unpriced.size > 0) print("", `Give the price of ${[...unpriced].join(", ")} under prices in guichet.yaml.`);
  });
}

async function ofPeriod(spending: Spending, days: number): Promise<Traffic> {
  const cost = await spending.over({ days, utcOffset: 0 });
  const period = days === 1 ? "Today" : `The last ${days} days`;
  const title = `${period}, ${count(cost.conversations)} conversation${cost.conversations === 1 ? "" : "s"}`;
  return { cost, rows: cost.models, title, json: spendJson(cost) };
}

async function ofConversation(store: DeskStore, id: string, prices: Prices): Promise<Traffic> {
  const events = await store.read(id);
  if (events.length === 0)
    throw new GuichetError("not_found", `there is no conversation "${id}": guichet trace lists them`);
  const rows = await Promise.all(usageIn(events).map(async (call) => ({ ...call, usd: await priceOf(call, prices) })));
  const cost = { ...(await costOf(events, prices)), conversations: Math.min(rows.length, 1) };
  return { cost, rows, title: id, json: { ...costJson(cost), calls: rows.map(usageJson) } };
}

function comparisonJson({ model, usd, monthlyUsd }: Comparison) {
  return { model, usd: roundUsd(usd), monthly_usd: roundUsd(monthlyUsd) };
}

function usageTable(rows: Cost["models"]): string[] {
  return columns([
    ["Model", "Calls", "Tokens in", "Of which cached", "Tokens out", "Cost"],
    ...rows.map(({ model, calls, input, cacheRead, output, usd }) => [
      model,
      ...[calls, input, cacheRead, output].map(count),
      dollars(usd),
    ]),
  ]);
}

function comparisonTable(comparisons: Comparison[], conversations: number, monthly: number | undefined): string[] {
  return columns([
    ["Estimate on", "Same traffic", "A conversation", ...(monthly ? [`${count(monthly)} a month`] : [])],
    ...comparisons.map(({ model, usd, monthlyUsd }) => [
      model ?? "the same models",
      ...[usd, usd && usd / conversations, ...(monthly ? [monthlyUsd] : [])].map(dollars),
    ]),
  ]);
}
