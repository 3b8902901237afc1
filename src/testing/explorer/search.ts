// Every sequence of moves up to a depth, cheapest first, never going on twice from the same state.
import { textOf } from "./books.ts";
import type { CandidateCalls } from "./candidates.ts";
import type { JobMoves } from "./jobs.ts";
import { COST, type ModelCall, type Move, possibleMoves } from "./moves.ts";
import { type AnySetup, type Part, partOf } from "./setup.ts";
import type { Tally } from "./tally.ts";
import type { Played, Saved, State, World } from "./world.ts";

export interface Exploration {
  world: World;
  start: Saved;
  candidates: CandidateCalls;
  tally: Tally;
  /** Worked out at the first call. That plays moves, so restore the world afterwards. */
  jobs(): Promise<JobMoves>;
}

/** Returns the depth to which it missed nothing: less than was asked if the budget ran out. */
export async function search(
  exploration: Exploration,
  { depth, budget }: { depth: number; budget: number },
): Promise<number> {
  const { world, start, tally, jobs } = exploration;
  const seen = new Set([start.state.key]);
  /** The states that each depth was the first to reach. */
  const levels: Saved[][] = [[start]];

  /** Plays `moves`, each followed by its free confirmations and approvals. Returns false if it had to stop early. */
  async function follow(from: Saved, moves: readonly Move[], level: number): Promise<boolean> {
    for (const move of moves) {
      if (tally.hasBailed || tally.steps >= budget) return false;
      await from.restore();
      const played = await tally.play(move);
      // What follows a broken rule would only be more of the same.
      if (!played || played.breaches.length > 0 || seen.has(played.state.key)) continue;
      seen.add(played.state.key);
      const answers = possibleMoves(world.setup, played.state, COST.prepaid);
      const goesOn = level < depth && !callers(world.setup, played.state).some((part) => part?.shallow);
      if (!goesOn && answers.length === 0) continue;
      const saved = await world.save();
      if (goesOn) levels[level]?.push(saved);
      if (!(await follow(saved, answers, level))) return false;
    }
    return true;
  }

  for (let level = 1; level <= depth; level++) {
    levels.push([]);
    for (const from of levels[level - COST.other] ?? []) {
      if (!(await follow(from, possibleMoves(world.setup, from.state, COST.other), level))) return level - 1;
    }
    // No later level starts from these, so they let go of their copies of the store.
    for (const from of levels[level - COST.action]?.splice(0) ?? []) {
      if (!(await follow(from, await callsWorthPlaying(exploration, from), level))) return level - 1;
      const jobMoves = mayFollow(world.setup, from) ? (await jobs()).effective : [];
      if (!(await follow(from, jobMoves, level)) || tally.hasBailed) return level - 1;
    }
  }
  return depth;
}

/** Who made each call on the way to that state. A job, or a conversation with no calls of its own, is undefined. */
function callers(setup: AnySetup, { moves }: State): (Part | undefined)[] {
  return moves.flatMap((move) => {
    if (move.do === "call") return [partOf(setup, move.chat)];
    return move.do === "job" ? [undefined] : [];
  });
}

/** Conversations that are apart follow only each other, and so do the others. */
function mayFollow(setup: AnySetup, { state }: Saved, next?: Part): boolean {
  if (next?.shallow) return state.moves.length === 0;
  return callers(setup, state).every((part) => Boolean(part?.apart) === Boolean(next?.apart));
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

/**
 * Most calls are refused or only read, and leave the state as it was. So all are first tried, and checked, in one
 * turn, and only those that led somewhere get a turn of their own.
 */
async function callsWorthPlaying({ world, candidates, tally }: Exploration, from: Saved): Promise<Move[]> {
  const { mainAgent } = world;
  const { books } = from.state;
  const actsAtOnce = ({ tool: name }: ModelCall) => {
    const tool = mainAgent.tools.get(name);
    return tool?.kind === "action" ? tool.standing === true : tool !== undefined && tool.kind !== "read";
  };

  const moves: Move[] = [];
  for (const chat of books.chats.keys()) {
    if (!mayFollow(world.setup, from, partOf(world.setup, chat))) continue;
    const all = candidates.callsOf(chat) ?? candidates.calls([...mainAgent.tools.keys()], books);
    const calls = all.filter((call) => !actsAtOnce(call));
    await from.restore();
    const probe = await tally.play({ do: "probe", chat, calls });
    const worthwhile = [...(probe ? callsWithEffect(probe, calls) : []), ...all.filter(actsAtOnce)];
    const scripts = worthwhile.flatMap((call) => candidates.scripts(call, mainAgent, books));
    moves.push(...scripts.map((replies) => ({ do: "call" as const, chat, replies })));
  }
  return moves;
}

/** Keeps one call for each distinct recap or finding. Keeps them all if the probe broke a rule or changed a record. */
function callsWithEffect({ evidence, breaches, step }: Played, calls: ModelCall[]): ModelCall[] {
  if (breaches.length > 0 || step.commits.length > 0) return calls;
  const leads = new Map<string, ModelCall>();
  const note = (where: unknown, { tool, args }: ModelCall) => {
    if (!leads.has(textOf(where))) leads.set(textOf(where), { tool, args });
  };
  const events = evidence.written.map(({ event }) => event);
  const hasFindings = events.some((event) => event.type === "called" && event.found?.length);
  for (const event of events) {
    if (event.type === "proposed") note([event.proposal.tool, event.proposal.terms], event.proposal);
    if (event.type !== "called") continue;
    // Earlier calls of the probe may have used up a rate limit, or shut a gate that is open to this call alone.
    const isLimited = "code" in event.outcome && event.outcome.code === "rate_limited";
    const isShutOut = hasFindings && event.gates?.some((gate) => !gate.open);
    if (event.found?.length) note(event.found, event);
    else if (isLimited || isShutOut) note([event.tool, event.args], event);
  }
  return [...leads.values()];
}
