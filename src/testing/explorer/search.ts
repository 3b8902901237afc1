// Every sequence of moves up to a depth, cheapest first, never going on twice from the same state.
// Batches may be played anywhere and in any order. They are counted here in one order, so the report is always the same.
import type { Exploration } from "./exploration.ts";
import { COST, type Move } from "./moves.ts";
import type { Batch, Branch } from "./player.ts";
import type { StepSummary } from "./summary.ts";

export type Steps = Iterable<StepSummary> | AsyncIterable<StepSummary>;

/** Gives the steps of each batch, in the order of the batches. */
export type PlayBatches = (batches: readonly Batch[]) => Iterable<Steps> | AsyncIterable<Steps>;

/** Returns the depth to which it missed nothing: less than was asked if the budget ran out. */
export async function search(
  { start, tally }: Exploration,
  play: PlayBatches,
  { depth, budget }: { depth: number; budget: number },
): Promise<number> {
  const seen = new Set([start.state.key]);
  /** The ways to the states that each depth was the first to reach. */
  const levels: (readonly Move[])[][] = [[[]]];

  function branches(level: number, cost: number, starts = levels[level - cost] ?? []): Branch[] {
    return starts.map((from) => ({ from, cost, isLastLevel: level === depth }));
  }

  /** Returns false if it had to stop early. */
  async function count(batches: Branch[], level: number): Promise<boolean> {
    for await (const steps of play(batches)) {
      for await (const step of withoutRepeats(steps, seen)) {
        if (tally.steps >= budget) return false;
        tally.count(step);
        if (tally.hasBailed) return false;
        const { onward, key, moves } = step;
        if (!onward || seen.has(key)) continue;
        seen.add(key);
        if (onward.goesDeeper) levels[level]?.push(moves);
        // Its player had met this state before, though only in steps that were left out as repeats.
        const isOwedAnswers = onward.hasAnswers && !onward.isFollowed;
        if (isOwedAnswers && !(await count(branches(level, COST.prepaid, [moves]), level))) return false;
      }
    }
    return !tally.hasBailed;
  }

  for (let level = 1; level <= depth; level++) {
    levels.push([]);
    if (!(await count([...branches(level, COST.other), ...branches(level, COST.action)], level))) return level - 1;
  }
  return depth;
}

/** A player knows only the states that it has reached itself. This leaves out what it played on from any other's. */
async function* withoutRepeats(steps: Steps, seen: ReadonlySet<string>): AsyncGenerator<StepSummary> {
  let repeat: StepSummary | undefined;
  for await (const step of steps) {
    const followsRepeat = repeat !== undefined && step.moves.length > repeat.moves.length;
    if (followsRepeat) continue;
    repeat = seen.has(step.key) ? step : undefined;
    yield step;
  }
}
