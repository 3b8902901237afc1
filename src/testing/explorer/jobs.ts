// A coordinator asks the model several times within one move, so each has a small search of its own, from the start.
import { textOf } from "./books.ts";
import type { Exploration } from "./exploration.ts";
import type { ModelCall, Move, Replies } from "./moves.ts";

const MAX_REPLIES = 4;

export interface JobMoves {
  /** One for each different state that a run can end in. The search plays these from every state. */
  effective: Move[];
  /** For the walks. */
  all: Move[];
}

/** Tries every call at every point of a run. A point is known by the tools on offer and by the latest finding. */
export async function tryJobs({ world, start, candidates, tally }: Exploration): Promise<JobMoves> {
  const effective = new Map<string, Move>();
  const all: Move[] = [];
  for (const { name } of world.setup.jobs ?? []) {
    const points = new Set<string>();
    const scripts: Replies[] = [[]];
    let firstToAct: ModelCall[] | undefined;

    for (const replies of scripts) {
      if (tally.hasBailed) break;
      const move: Move = { do: "job", name, replies };
      await start.restore();
      const played = await tally.play(move);
      if (!played || played.breaches.length > 0) continue;
      all.push(move);

      const { state, evidence } = played;
      const hasActed = state.key !== start.state.key;
      if (hasActed && !effective.has(state.key)) {
        effective.set(state.key, move);
        // A run may stop at its first effect, so a second has to be tried within the same reply.
        const [last = []] = replies.slice(-1);
        if (firstToAct && last.length === 1) scripts.push(replies.with(-1, [...firstToAct, ...last]));
        firstToAct ??= last;
      }

      const offered = evidence.offers[replies.length];
      const found = evidence.written.flatMap(({ event }) => (event.type === "called" ? (event.found ?? []) : []));
      const point = textOf([offered, state.key, found.at(-1)]);
      if (!offered || replies.length === MAX_REPLIES || points.has(point)) continue;
      points.add(point);
      const next = [[], ...candidates.calls(offered, state.books).map((call) => [call])];
      scripts.push(...next.map((reply) => [...replies, reply]));
    }
  }
  return { effective: [...effective.values()], all };
}
