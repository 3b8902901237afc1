// How a move must end: with an answer, with no change that nothing accounts for, and with no intent abandoned.
import type { Agent } from "../../runtime/index.ts";
import type { Evidence } from "./audit.ts";
import { type Books, type Chat, interruptedIn, keptTextOf, type Question } from "./books.ts";
import { keepsOut } from "./locks.ts";
import { nameOf } from "./people.ts";
import { type Breach, breach, isFor } from "./promises.ts";

/** `books` already hold what the move did. `chat` is where it was made, and `question` what it answered. */
export function checkAnswer(
  { move, turn, thrown, blocked }: Evidence,
  books: Books,
  chat: Chat | undefined,
  question: Question | undefined,
): Breach | undefined {
  if (thrown !== undefined) return breach("no dead end", `the runtime threw: ${thrown}`);
  if (move.do === "resume" && chat?.isTaken)
    return blocked ? undefined : breach("hand-off", `${nameOf(chat)} took back a conversation that staff had taken`);
  const isKeptOut = question !== undefined && books.intents.some((intent) => keepsOut(intent, question));
  if (blocked && !isKeptOut)
    return breach("no dead end", "it was turned away as busy, though no intent held its locks");
  const isUnanswered = chat !== undefined && turn?.reply === "" && !chat.withHuman;
  return isUnanswered ? breach("no dead end", `${nameOf(chat)} got no answer`) : undefined;
}

/** A typed yes or no that a hook refused is no answer: the text is not stored, and the recap still waits. */
export function wasScreenedOut({ move, written }: Evidence, { id }: Question): boolean {
  if (move.do !== "type") return false;
  const isStored = written.some(({ event }) => event.type === "message" && event.text === move.text);
  return !isStored && !written.some(({ event }) => "proposal" in event && event.proposal === id);
}

/** For a move that committed nothing. */
export function checkUnchanged({ move, written, before, after }: Evidence): Breach | undefined {
  // A request to staff holds what it needs, and their decision or its end gives that back.
  const movesAHold =
    written.some(({ event }) => event.type === "held") || ["approve", "reject", "expire_approvals"].includes(move.do);
  const mayChange = movesAHold || move.do === "event" || move.do === "wait";
  if (mayChange || keptTextOf(before) === keptTextOf(after)) return undefined;
  return breach("consent", "the records changed, though no action was committed");
}

/** A sweep ends each interrupted intent, and a person is called for each unknown one. */
export function checkIntents(
  { move, written }: Evidence,
  books: Books,
  mainAgent: Agent | undefined,
): Breach | undefined {
  const [left] = move.do === "sweep" ? interruptedIn(books) : [];
  if (left) return breach("no dead end", `a sweep left an interrupted ${left.tool} as it was`);

  const forgotten = books.intents.find(({ id, journal, does }) => {
    const events = written.filter((it) => it.journal === journal).map(({ event }) => event);
    const isNewlyUnknown = events.some((event) => event.type === "unknown" && event.proposal === id);
    const chat = books.chats.find((it) => it.id === journal);
    const canHandOff = chat && !chat.withHuman && mainAgent?.handoff && isFor(chat, mainAgent.handoff);
    const wasTried = does === "handoff" || events.some((event) => event.type === "called" && event.does === "handoff");
    return isNewlyUnknown && canHandOff && !wasTried;
  });
  return forgotten && breach("no dead end", `the outcome of ${forgotten.tool} is unknown, and no person was called`);
}
