import { GuichetError, type Runtime } from "../../runtime/index.ts";
import { CandidateCalls } from "./candidates.ts";
import { checkMoves } from "./check-moves.ts";
import { type Exploration, learnIds } from "./exploration.ts";
import { type JobMoves, tryJobs } from "./jobs.ts";
import type { Move } from "./moves.ts";
import { type Batch, Player } from "./player.ts";
import { rulesOf } from "./promises.ts";
import type { Report } from "./report.ts";
import { type PlayBatches, search } from "./search.ts";
import type { AnySetup, Setup } from "./setup.ts";
import { retell, shrink, type Violation } from "./story.ts";
import type { StepSummary } from "./summary.ts";
import { Tally, type TallyOptions } from "./tally.ts";
import { WALK_STEPS, walk } from "./walks.ts";
import { World } from "./world.ts";

export interface ExploreOptions extends TallyOptions {
  /** A call or a job counts for 2, its yes and its approval for nothing, and any other move for 1. Default: 4. */
  depth?: number;
  /** Random walks of 30 steps, after the search. Default: 50. */
  walks?: number;
  /** Of the walks. Default: 1. */
  seed?: number;
  /** The search stops after this many steps, and reports the depth that it finished. Default: 100,000. */
  budget?: number;
}

/** Each worker runs `workOn` with a setup of its own, built in the same way. */
export interface Workers {
  /** Plays the batches side by side, and gives their steps in the order of the batches. */
  play(batches: readonly Batch[], jobs: JobMoves): AsyncIterable<StepSummary[]>;
}

const MAX_DEPTH = 100;

/** Searches for anything that a model, a user, staff and time can do together to break a promise or an invariant. */
export async function explore<Data, Records = Data, Books = undefined, App extends Runtime<Data> = Runtime<Data>>(
  setup: Setup<Data, Records, Books, App>,
  options: ExploreOptions = {},
): Promise<Report> {
  return exploreWith(undefined, setup, options);
}

/** The report is the same with any workers, or none. */
export async function exploreWith<Data, Records, Books, App extends Runtime<Data>>(
  workers: Workers | undefined,
  setup: Setup<Data, Records, Books, App>,
  options: ExploreOptions,
): Promise<Report> {
  const { depth = 4, walks = 50, seed = 1, budget = 100_000 } = options;
  for (const [name, value] of Object.entries({ depth, walks, seed, budget })) {
    const most = name === "depth" ? MAX_DEPTH : 2 ** 32 - 1;
    if (!Number.isInteger(value) || value < 0 || value > most)
      throw new GuichetError("bad_input", `${name} must be a whole number from 0 to ${most}, not ${value}`);
  }

  return World.using(untyped(setup), async (world, start) => {
    const tally = new Tally(world, options);
    let jobs: JobMoves | undefined;
    const candidates = new CandidateCalls(world);
    const exploration: Exploration = {
      world,
      start,
      tally,
      candidates,
      jobs: async () => (jobs ??= await tryJobs(exploration)),
    };
    const player = new Player(exploration);
    // Workers need the jobs' moves, which the first actions bring. Up to there, the search is too narrow to share.
    const play: PlayBatches = (batches) =>
      workers && jobs && batches.length > 1 ? workers.play(batches, jobs) : batches.map((batch) => player.play(batch));
    await learnIds(exploration);
    const finished = await search(exploration, play, { depth, budget });
    const searched = { states: tally.states.size, steps: tally.steps, inARow: tally.inARow.search };
    const count = await walk(exploration, play, { walks, seed });

    const violations: Violation[] = [];
    for (const [rule, moves] of tally.broken) violations.push(await shrink(world, start, moves, rule));
    const tools = [...tally.tools.values()];
    return {
      depth: finished,
      states: tally.states.size,
      commits: tools.reduce((total, tool) => total + tool.commits, 0),
      violations,
      search: { depthAsked: depth, ...searched },
      walks: { count, length: WALK_STEPS, seed, steps: tally.steps - searched.steps, inARow: tally.inARow.walks },
      tools: Object.fromEntries(tally.tools),
      moves: tally.moves,
      rules: rulesOf(setup),
    };
  });
}

/** A worker's side of `exploreWith`: `serve` is handed the function that plays a batch. */
export function workOn<Data, Records, Books, App extends Runtime<Data>>(
  setup: Setup<Data, Records, Books, App>,
  jobs: JobMoves,
  serve: (play: (batch: Batch) => Promise<StepSummary[]>) => Promise<void>,
): Promise<void> {
  return World.using(untyped(setup), async (world, start) => {
    const [tally, candidates] = [new Tally(world, {}), new CandidateCalls(world)];
    const exploration: Exploration = { world, start, tally, candidates, jobs: async () => jobs };
    await learnIds(exploration);
    const player = new Player(exploration);
    await serve(async (batch) => {
      const steps: StepSummary[] = [];
      for await (const step of player.play(batch)) steps.push(step);
      return steps;
    });
  });
}

/** Plays a violation's `moves` again. Returns what they break: nothing, once the fault is mended. */
export async function replay<Data, Records = Data, Books = undefined, App extends Runtime<Data> = Runtime<Data>>(
  setup: Setup<Data, Records, Books, App>,
  moves: readonly Move[],
): Promise<Violation[]> {
  return World.using(untyped(setup), (world, start) => {
    checkMoves(moves, world.setup);
    return retell(world, start, moves);
  });
}

/** Safe, since each of a setup's functions is only ever handed what another of them returned. */
function untyped<Data, Records, Books, App extends Runtime<Data>>(setup: Setup<Data, Records, Books, App>): AnySetup {
  return setup as AnySetup;
}
