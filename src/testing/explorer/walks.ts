// Beyond the search: long random sequences, with stranger arguments and several calls in a reply.
import type { Tool } from "../../runtime/index.ts";
import { isLive, questionsIn } from "./books.ts";
import type { Exploration } from "./exploration.ts";
import { COST, type ModelCall, type Move, possibleMoves } from "./moves.ts";
import { SeededRandom } from "./random.ts";
import type { PlayBatches } from "./search.ts";
import { partOf } from "./setup.ts";
import { type StepSummary, summaryOf } from "./summary.ts";

export const WALK_STEPS = 30;

/** With `bail`, someone may ask for more walks than a list can hold. */
const WALKS_AT_ONCE = 1_000;

/** After a refusal or a read, the model is asked again. */
const REPLIES = 5;

interface Walker extends Exploration {
  random: SeededRandom;
  /** Each walk dwells on a few actions. One that used them all would seldom play any two on the same record. */
  favourites: Tool[];
  /** The conversation that makes most of its calls. */
  lead: number;
}

/** Each has a seed of its own, so that they can be played side by side. */
export type Walk = { index: number; seed: number };

/** Returns how many walks were made. */
export async function walk(
  { tally, jobs }: Exploration,
  play: PlayBatches,
  { walks, seed }: { walks: number; seed: number },
): Promise<number> {
  const seeds = new SeededRandom(seed);
  tally.phase = "walks";
  let made = 0;
  while (made < walks && !tally.hasBailed) {
    // A shallow search has not tried the jobs yet, and no walk can be shared until it has.
    await jobs();
    const length = Math.min(walks - made, WALKS_AT_ONCE);
    const next = Array.from({ length }, (_, at): Walk => ({ index: made + at, seed: seeds.below(2 ** 32) }));
    for await (const steps of play(next)) {
      for await (const step of steps) tally.count(step);
      made++;
      if (tally.hasBailed) break;
    }
  }
  return made;
}

export async function* playWalk(exploration: Exploration, { index, seed }: Walk): AsyncGenerator<StepSummary> {
  const { world, start, candidates } = exploration;
  const { effective, all } = await exploration.jobs();
  const random = new SeededRandom(seed);
  const actions = candidates.tools.filter(
    (tool) => tool.kind === "action" && !tool.standing && world.mainAgent.tools.has(tool.name),
  );
  const favourites = [0, 1, 2].flatMap(() => random.pick(actions) ?? []);
  const firstApart = world.setup.users.findIndex((_, chat) => partOf(world.setup, chat)?.apart);
  const lead = firstApart >= 0 && index % 3 === 2 ? firstApart : 0;
  const walker = { ...exploration, random, favourites, lead };
  await start.restore();
  for (let steps = 0; steps < WALK_STEPS; steps++) {
    const isJob = all.length > 0 && random.chance(0.04);
    const move = isJob ? random.pick(random.chance(0.5) ? effective : all) : nextMove(walker);
    const played = move && (await world.play(move));
    if (!played) continue;
    yield summaryOf(played);
    if (played.breaches.length > 0) return;
  }
}

/** Leans towards yes, since little happens in a walk where nothing is accepted. */
function nextMove(walker: Walker): Move | undefined {
  const { world, random } = walker;
  const { setup, state } = world;
  const { now, chats } = state.books;
  const isAsked = questionsIn(state.books).some((it) => isLive(it, now));
  if (isAsked && random.chance(0.65)) return random.pick(possibleMoves(setup, state, COST.prepaid));
  if (random.chance(0.4)) {
    const moves = possibleMoves(setup, state);
    const backOffice = moves.filter((move) => ["event", "hand_back", "reject", "sweep", "settle"].includes(move.do));
    return random.pick(backOffice.length > 0 && random.chance(0.6) ? backOffice : moves);
  }

  const chat = random.chance(0.6) ? walker.lead : random.below(chats.length);
  const reply = () => Array.from({ length: random.chance(0.2) ? 2 : 1 }, () => anyCall(walker, chat)).flat();
  return { do: "call", chat, replies: Array.from({ length: REPLIES }, reply) };
}

function anyCall({ world, candidates, random, favourites }: Walker, chat: number): ModelCall[] {
  const { books } = world.state;
  const own = random.chance(partOf(world.setup, chat)?.apart ? 0.9 : 0.5)
    ? random.pick(candidates.callsOf(chat) ?? [])
    : undefined;
  const tool = own
    ? candidates.tools.find(({ name }) => name === own.tool)
    : random.pick(favourites.length > 0 && random.chance(0.85) ? favourites : candidates.tools);
  let call = tool && (own ?? random.pick(candidates.plain(tool, books)));
  if (!tool || !call) return [];
  while (random.chance(0.45)) call = random.pick(candidates.varied(call, tool, books, random.chance(0.3))) ?? call;
  return [call];
}
