import type { CandidateCalls } from "./candidates.ts";
import type { JobMoves } from "./jobs.ts";
import { partOf } from "./setup.ts";
import type { Tally } from "./tally.ts";
import type { Saved, World } from "./world.ts";

export interface Exploration {
  world: World;
  start: Saved;
  candidates: CandidateCalls;
  tally: Tally;
  /** Worked out at the first call. That plays moves, so restore the world afterwards. */
  jobs(): Promise<JobMoves>;
}

/** Has the model read what it can at the start, twice over, since one read's ids lead to another's. */
export async function learnIds({ world, start, candidates, tally }: Exploration): Promise<void> {
  const { books } = start.state;
  const reads = candidates.tools.filter((tool) => tool.kind === "read" && world.mainAgent.tools.has(tool.name));
  const chats = [...books.chats.keys()].filter((chat) => !partOf(world.setup, chat)?.apart);
  for (const chat of [...chats, ...chats]) {
    await start.restore();
    const played = await tally.play({ do: "probe", chat, calls: reads.flatMap((it) => candidates.plain(it, books)) });
    for (const { outcome } of played?.step.calls ?? []) if (outcome.status === "ok") candidates.learn(outcome.output);
  }
}
