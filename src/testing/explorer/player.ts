// Plays a batch of the search or a walk, and says what each step led to. It counts nothing, so a worker can do it too.
import { textOf } from "./books.ts";
import type { Exploration } from "./exploration.ts";
import { COST, type ModelCall, type Move, possibleMoves } from "./moves.ts";
import { type AnySetup, type Part, partOf } from "./setup.ts";
import { type StepSummary, summaryOf } from "./summary.ts";
import { playWalk, type Walk } from "./walks.ts";
import type { Played, Saved, State } from "./world.ts";

/** All the moves of one cost, from the state that `from` leads to. Each is followed by its free answers. */
export interface Branch {
  from: readonly Move[];
  cost: number;
  /** Whether no batch will start from the states that this one reaches. */
  isLastLevel: boolean;
}

export type Batch = Branch | Walk;

export class Player {
  readonly #exploration: Exploration;
  /** The states that this player has reached. It follows the answers to each only once. */
  readonly #seen: Set<string>;
  /** Where later batches may start, by the moves that lead there. */
  readonly #saved = new Map<string, Saved>();

  constructor(exploration: Exploration) {
    this.#exploration = exploration;
    this.#seen = new Set([exploration.start.state.key]);
  }

  async *play(batch: Batch): AsyncGenerator<StepSummary> {
    if ("seed" in batch) return yield* playWalk(this.#exploration, batch);
    const { world, jobs } = this.#exploration;
    const from = await this.#reach(batch.from);
    if (batch.cost !== COST.action)
      return yield* this.#follow(from, possibleMoves(world.setup, from.state, batch.cost), batch);

    // No later level starts from here, so this copy of the store can go.
    this.#saved.delete(JSON.stringify(batch.from));
    const calls = yield* callsWorthPlaying(this.#exploration, from);
    yield* this.#follow(from, calls, batch);
    if (mayFollow(world.setup, from)) yield* this.#follow(from, (await jobs()).effective, batch);
  }

  async *#follow(from: Saved, moves: readonly Move[], branch: Branch): AsyncGenerator<StepSummary> {
    const { world } = this.#exploration;
    for (const move of moves) {
      await from.restore();
      const played = await world.play(move);
      if (!played) continue;
      // What follows a broken rule would only be more of the same.
      if (played.breaches.length > 0) {
        yield summaryOf(played);
        continue;
      }
      const { state } = played;
      const isNew = !this.#seen.has(state.key);
      this.#seen.add(state.key);
      const answers = possibleMoves(world.setup, state, COST.prepaid);
      const hasAnswers = answers.length > 0;
      const goesDeeper = !branch.isLastLevel && !callers(world.setup, state).some((part) => part?.shallow);
      const saved = isNew && (goesDeeper || hasAnswers) ? await world.save() : undefined;
      if (saved && goesDeeper) this.#saved.set(JSON.stringify(state.moves), saved);
      yield { ...summaryOf(played), onward: { hasAnswers, goesDeeper, isFollowed: isNew } };
      if (saved) yield* this.#follow(saved, answers, branch);
    }
  }

  /** A state that another player found is reached by playing its moves again. */
  async #reach(moves: readonly Move[]): Promise<Saved> {
    const { world, start } = this.#exploration;
    const last = moves.at(-1);
    if (!last) return start;
    const path = JSON.stringify(moves);
    const known = this.#saved.get(path);
    if (known) return known;

    await (await this.#reach(moves.slice(0, -1))).restore();
    if (!(await world.play(last)))
      throw new Error(
        `these moves went another way when played again, so something outside the store keeps state: ${path}`,
      );
    const saved = await world.save();
    this.#saved.set(path, saved);
    return saved;
  }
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

/**
 * Most calls are refused or only read, and leave the state as it was. So all are first tried, and checked, in one
 * turn, and only those that led somewhere get a turn of their own.
 */
async function* callsWorthPlaying(
  { world, candidates }: Exploration,
  from: Saved,
): AsyncGenerator<StepSummary, Move[]> {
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
    const probe = await world.play({ do: "probe", chat, calls });
    if (probe) yield summaryOf(probe);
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
