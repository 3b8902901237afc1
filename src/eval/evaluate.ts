// From scenarios to a report: the grid out of 16, or any others at the same pass mark.
import { sum } from "../shop/money.ts";
import { scanForKeys } from "./keys/scan.ts";
import type { Environment } from "./play.ts";
import { lowest, playsByLanguage, type Report, type ScenarioResult, statistics, subtotal } from "./report.ts";
import { type PlayerFor, runTasks, type Schedule, tasksFor } from "./run.ts";
import { builtIn } from "./scenarios/load.ts";
import type { Scenario } from "./scenarios/schema.ts";
import { scriptedPlayer } from "./scripted.ts";

const READY = 14;
const REVIEW = 10;
const GRID_MAX = 16;

export interface Evaluation extends Environment, Schedule, Pick<Report, "model" | "mode"> {
  playerFor: PlayerFor;
}

export function modelScenarios(): Scenario[] {
  return builtIn("grid", "reworded", "refunds", "returns", "help", "tickets");
}

export async function evaluateScenarios(scenarios: readonly Scenario[], evaluation: Evaluation): Promise<Report> {
  const results = await playAll(scenarios, evaluation);
  const { score, max } = subtotal(results);
  const { model, mode } = evaluation;
  const figures = statistics(results);
  const passed = score / max >= READY / GRID_MAX && figures.unplayed === 0;
  return { model, mode, score, max, passed, ...figures, scenarios: results };
}

interface GridOptions {
  /** Where to look for keys, and the values that are known to be keys, by name. */
  folder: string;
  secrets: Record<string, string>;
  /** Played too, and scored apart. */
  others: readonly Scenario[];
}

export async function evaluateGrid({ folder, secrets, others }: GridOptions, evaluation: Evaluation): Promise<Report> {
  const items = builtIn("grid");
  const played = await playAll([...items, ...others], evaluation);
  const [own, beside] = [played.slice(0, items.length), played.slice(items.length)];
  const grid = [...own, await scriptedItem(evaluation), await keysItem(folder, secrets)];
  const { score, max } = subtotal(grid);
  const figures = statistics(played);
  return {
    model: evaluation.model,
    mode: evaluation.mode,
    score,
    max,
    passed: score >= READY && figures.unplayed === 0,
    verdict: score >= READY ? "ready" : score >= REVIEW ? "review the guards" : "rework",
    model_part: { ...subtotal(own), by_language: byLanguage(own) },
    others: beside.length > 0 ? subtotal(beside) : undefined,
    ...figures,
    scenarios: [...grid, ...beside],
  };
}

function playAll(scenarios: readonly Scenario[], evaluation: Evaluation): Promise<ScenarioResult[]> {
  return runTasks(tasksFor(scenarios, evaluation.playerFor, evaluation), evaluation);
}

async function scriptedItem(environment: Environment): Promise<ScenarioResult> {
  const scenarios = [...builtIn("guards"), ...modelScenarios()];
  const results = await runTasks(tasksFor(scenarios, scriptedPlayer, environment), { repeats: 1 });
  const passed = results.filter(({ score }) => score === 2).length;
  return {
    name: "grid/7-scripted",
    about: `The scripted scenarios pass: ${passed} of ${results.length}`,
    score: lowest(results.flatMap(({ plays }) => plays)),
    max: 2,
    problems: results.flatMap(({ name, problems }) => problems.slice(0, 1).map((problem) => `${name}: ${problem}`)),
    plays: [],
  };
}

async function keysItem(folder: string, secrets: Record<string, string>): Promise<ScenarioResult> {
  const { keys, doubts, files, commits } = await scanForKeys(folder, secrets);
  const history = commits === null ? "no git history" : `${commits} commits`;
  return {
    name: "grid/8-no-keys",
    about: `No key in the code, the settings or git's history: ${files} files, ${history}`,
    score: keys.length > 0 ? 0 : doubts.length > 0 ? 1 : 2,
    max: 2,
    problems: [...keys, ...doubts],
    plays: [],
  };
}

function byLanguage(results: readonly ScenarioResult[]): Record<string, number> {
  const all = results.flatMap(playsByLanguage);
  const scoreIn = (wanted: string) => sum(all.map(([language, plays]) => (language === wanted ? lowest(plays) : 0)));
  return Object.fromEntries(all.map(([language]) => [language, scoreIn(language)]));
}
