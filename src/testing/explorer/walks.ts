// Beyond the search: long random sequences, with stranger arguments and several calls in a reply.
import type { Tool } from "../../runtime/index.ts";
import { isLive, questionsIn } from "./books.ts";
import { COST, type ModelCall, type Move, possibleMoves } from "./moves.ts";
import { SeededRandom } from "./random.ts";
import type { Exploration } from "./search.ts";
import { partOf } from "./setup.ts";

export const WALK_STEPS = 30;

/** After a refusal or a read, the model is asked again. */
const REPLIES = 5;

interface Walker extends Exploration {
  random: SeededRandom;
  /** Each walk dwells on a few actions. One that used them all would seldom play any two on the same record. */
  favourites: Tool[];
  /** The conversation that makes most of its calls. */
  lead: number;
}

/** Returns how many walks were made. */
export async function walk(
  exploration: Exploration,
  { walks, seed }: { walks: number; seed: number },
): Promise<number> {
  const { world, start, candidates, tally } = exploration;
  const random = new SeededRandom(seed);
  const actions = candidates.tools.filter(
    (tool) => tool.kind === "action" && !tool.standing && world.mainAgent.tools.has(tool.name),
  );
  const firstApart = world.setup.users.findIndex((_, chat) => partOf(world.setup, chat)?.apart);
  tally.phase = "walks";
  let made = 0;
  for (; made < walks && !tally.hasBailed; made++) {
    const { effective, all } = await exploration.jobs();
    const favourites = [0, 1, 2].flatMap(() => random.pick(actions) ?? []);
    const lead = firstApart >= 0 && made % 3 === 2 ? firstApart : 0;
    const walker = { ...exploration, random, favourites, lead };
    await start.restore();
    for (let steps = 0; steps < WALK_STEPS; steps++) {
      const isJob = all.length > 0 && random.chance(0.04);
      const move = isJob ? random.pick(random.chance(0.5) ? effective : all) : nextMove(walker);
      if (move && (await tally.play(move))?.breaches.length) break;
    }
  }
  return made;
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
