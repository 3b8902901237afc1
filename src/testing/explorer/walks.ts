// Beyond the search: long random sequences, with stranger arguments and several calls in a reply.
import type { Tool } from "../../runtime/index.ts";
import { isLive, questionsIn } from "./books.ts";
import { Dice } from "./dice.ts";
import { type Call, COST, happenings, type Move } from "./moves.ts";
import type { Expedition } from "./search.ts";

export const WALK_STEPS = 30;

/** After a refusal or a read, the model is asked again. */
const REPLIES = 5;

interface Walker extends Expedition {
  dice: Dice;
  /** Each walk dwells on a few actions. One that used them all would seldom play any two on the same record. */
  favourites: Tool[];
}

/** Returns how many walks were made. */
export async function walk(expedition: Expedition, { walks, seed }: { walks: number; seed: number }): Promise<number> {
  const { world, start, repertoire, tally } = expedition;
  const dice = new Dice(seed);
  const actions = repertoire.tools.filter(
    (tool) => tool.kind === "action" && !tool.standing && world.mainAgent.tools.has(tool.name),
  );
  tally.phase = "walks";
  let made = 0;
  for (; made < walks && !tally.hasBailed; made++) {
    const { effective, all } = await expedition.jobs();
    const walker = { ...expedition, dice, favourites: [0, 1, 2].flatMap(() => dice.pick(actions) ?? []) };
    await start.restore();
    for (let steps = 0; steps < WALK_STEPS; steps++) {
      const isJob = all.length > 0 && dice.chance(0.04);
      const move = isJob ? dice.pick(dice.chance(0.5) ? effective : all) : nextMove(walker);
      if (move && (await tally.play(move))?.breaches.length) break;
    }
  }
  return made;
}

/** Leans towards yes, since little happens in a walk where nothing is accepted. */
function nextMove(walker: Walker): Move | undefined {
  const { world, dice } = walker;
  const { setup, state } = world;
  const { now, chats } = state.books;
  const isAsked = questionsIn(state.books).some((it) => isLive(it, now));
  if (isAsked && dice.chance(0.65)) return dice.pick(happenings(setup, state, COST.prepaid));
  if (dice.chance(0.4)) {
    const moves = happenings(setup, state);
    const chores = moves.filter((move) => ["event", "hand_back", "reject", "sweep", "settle"].includes(move.do));
    return dice.pick(chores.length > 0 && dice.chance(0.6) ? chores : moves);
  }

  const chat = dice.chance(0.6) ? 0 : dice.below(chats.length);
  const reply = () => Array.from({ length: dice.chance(0.2) ? 2 : 1 }, () => anyCall(walker, chat)).flat();
  return { do: "call", chat, replies: Array.from({ length: REPLIES }, reply) };
}

function anyCall({ world, repertoire, dice, favourites }: Walker, chat: number): Call[] {
  const { books } = world.state;
  const own = dice.chance(0.5) ? dice.pick(repertoire.callsOf(chat) ?? []) : undefined;
  const tool = own
    ? repertoire.tools.find(({ name }) => name === own.tool)
    : dice.pick(favourites.length > 0 && dice.chance(0.85) ? favourites : repertoire.tools);
  let call = tool && (own ?? dice.pick(repertoire.plain(tool, books)));
  if (!tool || !call) return [];
  while (dice.chance(0.45)) call = dice.pick(repertoire.varied(call, tool, books, dice.chance(0.3))) ?? call;
  return [call];
}
