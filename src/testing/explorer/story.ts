// From a sequence that broke a rule to the shortest story that still does, in words.
import type { JournalEvent } from "../../runtime/index.ts";
import type { Books, Request } from "./books.ts";
import type { ModelCall, Move, Replies } from "./moves.ts";
import { isSamePerson, nameOf } from "./people.ts";
import type { Breach } from "./promises.ts";
import type { Played, Saved, World } from "./world.ts";

export interface Violation extends Breach {
  /** What happened, a step each. The lines after a step's first tell what came of it. */
  story: string[];
  /** The same as data, for `replay`. */
  moves: Move[];
}

/** Plays moves from the start, up to the first that breaks a rule (that one, if it is named). */
export async function retell(world: World, start: Saved, moves: readonly Move[], only?: string): Promise<Violation[]> {
  await start.restore();
  const story: string[] = [];
  for (const move of moves) {
    const { books } = world.state;
    const played = await world.play(move);
    if (!played) continue;
    story.push(tell(played, books));
    const broken = played.breaches.filter(({ rule }) => only === undefined || rule === only);
    if (broken.length > 0) return broken.map((it) => ({ ...it, story, moves: [...played.state.moves] }));
  }
  return [];
}

/** Removes steps and calls for as long as the rule still breaks without them. */
export async function shrink(world: World, start: Saved, moves: readonly Move[], rule: string): Promise<Violation> {
  let [best] = await retell(world, start, moves, rule);
  if (!best) {
    const problem = "this broke the rule once and not when played again: something outside the store keeps state";
    return { rule, problem, story: moves.map((move) => JSON.stringify(move)), moves: [...moves] };
  }
  for (let isShorter = true; isShorter; ) {
    isShorter = false;
    for (const candidate of simpler(best.moves)) {
      const [violation]: Violation[] = await retell(world, start, candidate, rule);
      if (!violation) continue;
      best = violation;
      isShorter = true;
      break;
    }
  }
  return best;
}

function* simpler(moves: Move[]): Generator<Move[]> {
  yield* withLess(moves);
  for (const [index, move] of moves.entries()) {
    for (const plainer of plainerMoves(move)) yield moves.with(index, plainer);
  }
  for (const first of moves.keys()) {
    for (let second = first + 2; second < moves.length; second++) yield moves.toSpliced(second, 1).toSpliced(first, 1);
  }
}

function* plainerMoves(move: Move): Generator<Move> {
  if (move.do === "probe") {
    for (const calls of withLess(move.calls)) yield { ...move, calls };
    if (move.calls.length === 1) yield { do: "call", chat: move.chat, replies: [move.calls] };
  }
  if (!("replies" in move)) return;
  const fewer: Replies[] = [...withLess(move.replies)];
  for (const [index, reply] of move.replies.entries()) {
    if (reply.length > 1) fewer.push(...reply.map((call) => move.replies.with(index, [call])));
  }
  for (const replies of fewer) yield { ...move, replies };
}

/** Every way to cut a run of items out of the list, longest cuts first. */
function* withLess<Item>(items: Item[]): Generator<Item[]> {
  for (let size = items.length; size > 0; size = size > 2 ? Math.ceil(size / 2) : size - 1) {
    for (let at = 0; at + size <= items.length; at += size > 2 ? size : 1) yield items.toSpliced(at, size);
  }
}

function tell({ step, evidence }: Played, books: Books): string {
  const sequel = evidence.written.flatMap(({ event }) => sequelOf(event));
  if (evidence.closed) sequel.push("the button no longer works");
  if (evidence.blocked) sequel.push("it has to wait until an intent is settled");
  return [opening(step.move, books), ...sequel.map((line) => line.replace(/\s*\n\s*/g, " "))].join("\n");
}

const MOMENTS = {
  start: "just before its transaction",
  intent: "just before its commit runs",
  effect: "before its outcome is stored",
  together: "while its commit runs",
};

function opening(move: Move, books: Books): string {
  const { chats, requests, intents } = books;
  const chat = "chat" in move ? chats[move.chat] : undefined;
  const isSecond = chat && chats.find((other) => isSamePerson(other, chat)) !== chat;
  const who = `${nameOf(chat ?? { user: null })}${isSecond ? " (in another conversation)" : ""}`;
  switch (move.do) {
    case "call":
    case "probe":
      return `${who} writes to the agent`;
    case "type":
      return `${who} types "${move.text}"`;
    case "confirm":
    case "decline": {
      const recap = `the ${move.recap > 0 ? "earlier " : ""}recap of ${chat?.recaps[move.recap]?.tool}`;
      return `${who} presses ${move.do === "confirm" ? "Confirm" : "Decline"} on ${recap}`;
    }
    case "attach":
      return `${who} sends ${move.file}`;
    case "resume":
      return `${who} goes back to the agent`;
    case "take_over":
      return `Staff take over the conversation of ${who}`;
    case "hand_back":
      return `Staff hand back the conversation of ${who}`;
    case "approve":
    case "reject":
      return `Staff ${move.do} ${requestText(requests[move.request])}`;
    case "wait":
      return `Nothing happens for ${duration(move.ms)}`;
    case "expire_approvals":
      return "Overdue requests to staff are ended";
    case "restart":
      return `The server restarts${move.without === undefined ? "" : `, with ${move.without} switched off`}`;
    case "race":
      return `${opening(move.first, books)}; ${MOMENTS[move.at]}, ${opening(move.second, books)}`;
    case "crash":
      return `${opening(move.during, books)}; ${MOMENTS[move.at]}, the server crashes`;
    case "sweep":
      return "Interrupted intents are swept";
    case "settle":
      return `Staff find that ${intents[move.intent]?.tool} ${intents[move.intent]?.hasRun ? "took" : "took no"} effect`;
    default:
      return move.name;
  }
}

function sequelOf(event: JournalEvent): string[] {
  switch (event.type) {
    case "replied":
      return event.parts.flatMap((part) => (part.type === "call" ? `the model calls ${callText(part)}` : []));
    case "proposed":
      return event.asks === "user" ? [`recap: ${event.proposal.recap}`] : [];
    case "held":
      return ["it waits for staff"];
    case "committed":
      return [`done: ${event.effect.receipt}`];
    case "unknown":
      return ["its outcome is unknown"];
    case "called": {
      const { outcome, tool } = event;
      if (outcome.status === "ok") return [`${tool} returns ${abridged(JSON.stringify(outcome.output))}`];
      return "code" in outcome ? [`${tool} is refused: ${outcome.code}`] : [];
    }
    default:
      return [];
  }
}

function callText(call: ModelCall | undefined): string {
  return `${call?.tool} ${abridged(JSON.stringify(call?.args))}`;
}

function requestText(request: Request | undefined): string {
  return request?.context === undefined ? callText(request) : `${callText(request)} for ${nameOf(request)}`;
}

function abridged(text: string): string {
  return text.length > 160 ? `${text.slice(0, 160)}…` : text;
}

function duration(ms: number): string {
  const units = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };
  const [unit, size] = Object.entries(units).find(([, size]) => ms % size === 0) ?? ["millisecond", 1];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(ms / size);
}
