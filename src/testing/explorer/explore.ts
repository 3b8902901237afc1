import { GuichetError, type Runtime } from "../../runtime/index.ts";
import { CandidateCalls } from "./candidates.ts";
import { checkMoves } from "./check-moves.ts";
import { type JobMoves, tryJobs } from "./jobs.ts";
import type { Move } from "./moves.ts";
import { rulesOf } from "./promises.ts";
import type { Report } from "./report.ts";
import { type Exploration, learnIds, search } from "./search.ts";
import type { AnySetup, Setup } from "./setup.ts";
import { retell, shrink, type Violation } from "./story.ts";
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

const MAX_DEPTH = 100;

/** Searches for anything that a model, a user, staff and time can do together to break a promise or an invariant. */
export async function explore<Data, Records = Data, Books = undefined, App extends Runtime<Data> = Runtime<Data>>(
  setup: Setup<Data, Records, Books, App>,
  options: ExploreOptions = {},
): Promise<Report> {
  const { depth = 4, walks = 50, seed = 1, budget = 100_000 } = options;
  for (const [name, value] of Object.entries({ depth, walks, seed, budget })) {
    const most = name === "depth" ? MAX_DEPTH : 2 ** 32 - 1;
    if (!Number.isInteger(value) || value < 0 || value > most)
      throw new GuichetError("bad_input", `${name} must be a whole number from 0 to ${most}, not ${value}`);
  }

  return World.using(untyped(setup), async (world, start) => {
    const tally = new Tally(world, options);
    let jobs: Promise<JobMoves> | undefined;
    const candidates = new CandidateCalls(world);
    const exploration: Exploration = { world, start, tally, candidates, jobs: () => (jobs ??= tryJobs(exploration)) };
    await learnIds(exploration);
    const finished = await search(exploration, { depth, budget });
    const searched = { states: tally.states.size, steps: tally.steps, inARow: tally.inARow.search };
    const count = await walk(exploration, { walks, seed });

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
