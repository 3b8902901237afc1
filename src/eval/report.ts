// What an evaluation found. This is also the document that `--json` prints.
import { costOf, type Prices } from "../models/index.ts";
import { sum } from "../shop/money.ts";
import { type Events, type Line, transcriptOf } from "./journal.ts";

export type Score = 0 | 1 | 2;

export interface Spending {
  calls: number;
  input_tokens: number;
  output_tokens: number;
  /** Null when the model's price is unknown. */
  usd: number | null;
  ms: number;
}

/** One conversation. */
export interface Play extends Spending {
  language: string;
  score: Score;
  problems: string[];
  /** The model gave no answer, so the 0 says nothing of its ability. */
  unplayed?: true;
  transcript: Line[];
}

export interface ScenarioResult {
  name: string;
  about: string;
  /** That of its worst play. */
  score: Score;
  max: 2;
  problems: string[];
  /** None for the two items of the grid that no model takes part in. */
  plays: Play[];
}

export interface Subtotal {
  score: number;
  max: number;
}

export interface Report extends Subtotal {
  /** Null when no model took part. */
  model: string | null;
  mode: "live" | "replayed" | "scripted" | "no_model";
  passed: boolean;
  /** With the grid: what its score means, and the items that the model played. */
  verdict?: "ready" | "review the guards" | "rework";
  model_part?: Subtotal & { by_language: Record<string, number> };
  /** The scenarios played beside the grid, which are no part of its score. */
  others?: Subtotal;
  /** Who played the customer in the retail benchmark. */
  customer_model?: string;
  /** For k from 1 to the number of repeats: the chance that k plays of one scenario in one language all score 2. */
  pass_k: Record<string, number>;
  /** Sums over the conversations that were played. */
  spent: Spending & { conversations: number };
  unplayed: number;
  changes?: { name: string; from: number; to: number }[];
  scenarios: ScenarioResult[];
}

export async function accountOf(
  events: Events,
  startedAt: number,
  prices?: Prices,
): Promise<Spending & Pick<Play, "transcript">> {
  const ms = Math.round(performance.now() - startedAt);
  const { models, usd } = await costOf(events, prices);
  const total = (field: "calls" | "input" | "output") => sum(models.map((model) => model[field]));
  const tokens = { input_tokens: total("input"), output_tokens: total("output") };
  return { calls: total("calls"), ...tokens, usd, ms, transcript: transcriptOf(events) };
}

export function notPlayed(language: string, why: string): Play {
  const nothing = { calls: 0, input_tokens: 0, output_tokens: 0, usd: 0, ms: 0, transcript: [] };
  return { language, score: 0, problems: [why], unplayed: true, ...nothing };
}

export function resultOf({ name, about }: { name: string; about: string }, plays: Play[]): ScenarioResult {
  const problems = plays.flatMap((play) => play.problems.map((it) => (play.unplayed ? it : `${play.language}: ${it}`)));
  return { name, about, score: lowest(plays), max: 2, problems: [...new Set(problems)], plays };
}

export function lowest(plays: readonly Play[]): Score {
  return ([0, 1] as const).find((least) => plays.some(({ score }) => score === least)) ?? 2;
}

export function subtotal(results: readonly ScenarioResult[]): Subtotal {
  return { score: sum(results.map(({ score }) => score)), max: sum(results.map(({ max }) => max)) };
}

export function statistics(results: readonly ScenarioResult[]): Pick<Report, "pass_k" | "spent" | "unplayed"> {
  const all = results.flatMap(({ plays }) => plays);
  const played = all.filter(({ unplayed }) => !unplayed);
  const total = (field: keyof Spending) => sum(played.map((play) => play[field] ?? 0));
  const spent = {
    conversations: played.length,
    calls: total("calls"),
    input_tokens: total("input_tokens"),
    output_tokens: total("output_tokens"),
    usd: played.some(({ usd }) => usd === null) ? null : total("usd"),
    ms: total("ms"),
  };
  return { pass_k: played.length > 0 ? passK(results) : {}, spent, unplayed: all.length - played.length };
}

export function playsByLanguage({ plays }: ScenarioResult): [string, Play[]][] {
  const languages = [...new Set(plays.map((play) => play.language))];
  return languages.map((language) => [language, plays.filter((play) => play.language === language)]);
}

/** τ-bench's estimate: of the ways to pick k of a task's plays, the share in which all pass, averaged over the tasks. */
function passK(results: readonly ScenarioResult[]): Report["pass_k"] {
  const tasks = results.flatMap(playsByLanguage).map(([, plays]) => plays);
  function chance(plays: Play[], k: number): number {
    const passes = plays.filter(({ score }) => score === 2).length;
    let product = 1;
    for (let picked = 0; picked < k; picked++) product *= Math.max(0, passes - picked) / (plays.length - picked);
    return product;
  }
  const ks = (tasks[0] ?? []).map((_, index) => index + 1);
  return Object.fromEntries(ks.map((k) => [k, sum(tasks.map((plays) => chance(plays, k))) / tasks.length]));
}
