import { appendFileSync, writeFileSync } from "node:fs";
import { modelSetting } from "../../app/env.ts";
import { type Evaluation, evaluateGrid, evaluateScenarios, modelScenarios } from "../../eval/evaluate.ts";
import { readText } from "../../eval/files.ts";
import { nameOf, readRecording, recorder } from "../../eval/recording.ts";
import { loadScenarios } from "../../eval/scenarios/load.ts";
import type { Scenario } from "../../eval/scenarios/schema.ts";
import { vet } from "../../eval/scenarios/vet.ts";
import { scriptedPlayer } from "../../eval/scripted.ts";
import { GuichetError } from "../../runtime/index.ts";
import { environmentFor } from "../eval/environment.ts";
import { checkWritable, interruption, publisher, type ResultFlags, showProgress } from "../eval/results.ts";
import { readConfig, setting } from "../settings.ts";

interface Flags extends ResultFlags {
  all?: boolean;
  only?: string[];
  repeat?: number;
  record?: string;
  replay?: string;
  scripted?: boolean;
}

export async function run(paths: string[], flags: Flags): Promise<void> {
  const environment = environmentFor(readConfig());
  const own = loadScenarios(paths);
  const builtIn = paths.length === 0 || flags.all ? modelScenarios() : [];
  const taken = own.find(({ name }) => builtIn.some((it) => it.name === name));
  if (taken) throw new GuichetError("bad_input", `${taken.file}: a built-in scenario is named ${taken.name}`);
  await vet(own, environment);

  const isItem = ({ name }: Scenario) => name.startsWith("grid/");
  // Scripts earn no place on the grid.
  const hasGrid = builtIn.length > 0 && !flags.only && !flags.scripted;
  const chosen = hasGrid && !flags.all ? builtIn.filter(isItem) : select([...builtIn, ...own], flags.only);
  const players = playersFor(flags);
  const publish = publisher(
    flags,
    chosen.map(({ name }) => name),
    players.mode,
  );
  const evaluation = {
    ...environment,
    ...players,
    repeats: flags.repeat ?? players.repeats,
    signal: interruption(),
    onPlay: players.mode === "no_model" ? undefined : showProgress,
  };
  if (!hasGrid) return publish(await evaluateScenarios(chosen, evaluation));
  const others = chosen.filter((scenario) => own.includes(scenario) || !isItem(scenario));
  publish(await evaluateGrid({ folder: process.cwd(), secrets: ownSecrets(), others }, evaluation));
}

function select(scenarios: Scenario[], starts: string[] | undefined): Scenario[] {
  const stray = starts?.find((start) => !scenarios.some(({ name }) => name.startsWith(start)));
  if (stray !== undefined) throw new GuichetError("bad_input", `no scenario's name starts with "${stray}"`);
  return scenarios.filter(({ name }) => starts?.some((start) => name.startsWith(start)) ?? true);
}

function playersFor({ scripted, record, replay }: Flags): Pick<Evaluation, "model" | "mode" | "playerFor" | "repeats"> {
  if (scripted) return { model: null, mode: "scripted", playerFor: scriptedPlayer, repeats: 1 };
  if (replay !== undefined) return { mode: "replayed", ...readRecording(readText(replay), replay) };
  const model = modelSetting(setting, "GUICHET_MODEL");
  if (!model && record !== undefined)
    throw new GuichetError("bad_setting", "--record needs a model: set GUICHET_MODEL");
  if (!model) return { model: null, mode: "no_model", playerFor: () => "not played: it needs a model", repeats: 1 };
  const playerFor = record === undefined ? () => ({ model }) : recorder(model, writerTo(record));
  return { model: nameOf(model), mode: "live", playerFor, repeats: 1 };
}

/** An earlier recording stays until there is something to replace it with. */
function writerTo(file: string): (line: string) => void {
  checkWritable(file);
  let lines = 0;
  return (line) => (lines++ === 0 ? writeFileSync : appendFileSync)(file, line);
}

function ownSecrets(): Record<string, string> {
  const settings = Object.entries(process.env).map(([name, value = ""]) => [name, value] as const);
  return Object.fromEntries(settings.filter(([name]) => /^GUICHET_\w*(?:KEY|SECRET|TOKEN)$/.test(name)));
}
