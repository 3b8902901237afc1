// Plays scenarios one after another, each in each of its languages, as many times as asked.
import { type Environment, type Player, play } from "./play.ts";
import { notPlayed, type Play, resultOf, type ScenarioResult } from "./report.ts";
import type { Scenario } from "./scenarios/schema.ts";

/** After this many conversations in a row without an answer, the model is taken to be down. */
const MAX_OUTAGES = 3;

/** One conversation to play. `repeat` counts from 1. */
export interface Attempt {
  scenario: string;
  language: string;
  repeat: number;
}

export interface Schedule {
  repeats: number;
  /** Ends the run after the conversation under way. */
  signal?: AbortSignal;
  onPlay?(attempt: Attempt, play: Play, progress: { done: number; total: number }): void;
}

interface Task {
  name: string;
  about: string;
  versions: { language: string; play(attempt: Attempt): Promise<Play> }[];
}

/** Returns the model for an attempt, or the reason why it cannot be played. */
export type PlayerFor = (attempt: Attempt) => Player | string;

export function tasksFor(scenarios: readonly Scenario[], playerFor: PlayerFor, environment: Environment): Task[] {
  return scenarios.map(({ name, about, variants }) => ({
    name,
    about,
    versions: variants.map((variant) => ({
      language: variant.language,
      async play(attempt) {
        const player = playerFor(attempt);
        return typeof player === "string" ? notPlayed(attempt.language, player) : play(variant, player, environment);
      },
    })),
  }));
}

export async function runTasks(
  tasks: readonly Task[],
  { repeats, signal, onPlay }: Schedule,
): Promise<ScenarioResult[]> {
  const total = tasks.flatMap(({ versions }) => versions).length * repeats;
  const results: ScenarioResult[] = [];
  let [done, outages] = [0, 0];
  for (const task of tasks) {
    const plays: Play[] = [];
    for (const { language, play } of task.versions) {
      for (let repeat = 1; repeat <= repeats; repeat++) {
        if (signal?.aborted || outages >= MAX_OUTAGES) {
          const why = signal?.aborted ? "the run was interrupted" : "the model had stopped answering";
          plays.push(notPlayed(language, `not played, since ${why}`));
          continue;
        }
        const attempt = { scenario: task.name, language, repeat };
        const played = await play(attempt);
        outages = played.unplayed && played.transcript.length > 0 ? outages + 1 : 0;
        plays.push(played);
        onPlay?.(attempt, played, { done: ++done, total });
      }
    }
    results.push(resultOf(task, plays));
  }
  return results;
}
