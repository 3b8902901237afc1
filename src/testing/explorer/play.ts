// One move, made on the real runtime through its public methods, as a server would.
import { messageOf } from "../../base/errors.ts";
import { type Conversation, GuichetError, type Runtime, type Turn } from "../../runtime/index.ts";
import { type Books, interruptedIn, type Question } from "./books.ts";
import type { Harness, Written } from "./harness.ts";
import { type Move, questionOf } from "./moves.ts";
import { type AnySetup, partOf } from "./setup.ts";
import { crash, race } from "./timing.ts";

/** No user has this id, so a runtime that forbids approving one's own request lets them decide. */
const STAFF = "the explorer's staff";
const REJECTION = { reason: "We cannot do that." };
export const PROMPT = "I have a request.";

/** What came back. */
export interface Answer {
  turn?: Turn;
  result?: unknown;
  /** The button was out of date. */
  closed?: boolean;
  /** It was turned away: an intent holds a lock, or staff have the conversation. */
  blocked?: boolean;
  /** Anything else that was thrown. */
  thrown?: string;
  /** The process crashed, and this is what it was about to store. */
  lost?: Written[];
  /** Of the two moves of a race. */
  both?: [Answer, Answer];
}

type MoveContext = { setup: AnySetup; harness: Harness; runtime: Runtime; books: Books; records: unknown };

/** Returns a function that plays the move, or undefined if what it names has gone, as when a story is shortened. */
export function prepareMove(move: Move, context: MoveContext): (() => Promise<Answer>) | undefined {
  const { setup, harness, runtime, books, records } = context;
  const given = <Subject>(subject: Subject | undefined, work: (subject: Subject) => Promise<Answer>) =>
    subject === undefined ? undefined : () => work(subject).catch(answerTo);
  const resultOf = async (result: unknown) => ({ result: await result });

  switch (move.do) {
    case "wait":
    case "restart":
      return async () => ({});
    case "expire_approvals":
      return given(runtime, () => resultOf(runtime.expireApprovals()));
    case "sweep":
      return given(runtime, () => resultOf(runtime.sweepIntents()));
    case "settle": {
      const intent = books.intents[move.intent];
      return given(intent?.isUnknown ? intent : undefined, ({ id, hasRun }) =>
        resultOf(runtime.settleIntent(id, STAFF, { tookEffect: hasRun })),
      );
    }
    case "crash":
      return given(prepareMove(move.during, context), (perform) => crash(harness, move.at, perform));
    case "race": {
      const [first, second] = [move.first, move.second].map((yes) => prepareMove(yes, context));
      // Two turns of one conversation never overlap, and neither does a turn with one that takes up its intent.
      const isApart = questionOf(move.first, books)?.journal !== questionOf(move.second, books)?.journal;
      if (!first || !second || !isApart || interruptedIn(books).length > 0) return undefined;
      return async () => ({ both: await race(harness, move.at, first, second) });
    }
    case "approve":
      return given(books.requests[move.request], ({ id }) => resultOf(runtime.approve(id, STAFF)));
    case "reject":
      return given(books.requests[move.request], ({ id }) => resultOf(runtime.reject(id, STAFF, REJECTION)));
    case "job":
      return given(setup.jobs?.find(named(move)), async (job) => resultOf(job.run(runtime)));
    case "event":
      return given(setup.events?.(records).find(named(move)), async (it) => resultOf(it.run(runtime, books.now)));
    case "confirm":
    case "decline":
      return given(books.chats[move.chat]?.recaps[move.recap], async ({ journal, id }) => ({
        turn: await runtime.conversation(journal)[move.do](id),
      }));
    case "attach": {
      const file = partOf(setup, move.chat)?.maySend?.find(({ id }) => id === move.file);
      return given(file && books.chats[move.chat], async ({ id }) => ({
        turn: await runtime.conversation(id).send("", { attachments: file && [file] }),
      }));
    }
    default:
      return given(books.chats[move.chat], async ({ id }) => ({ turn: await talk(runtime.conversation(id), move) }));
  }
}

async function talk(chat: Conversation, move: Move): Promise<Turn | undefined> {
  switch (move.do) {
    case "take_over":
      return void (await chat.takeOver(STAFF));
    case "hand_back":
      return void (await chat.handBack(STAFF));
    case "resume":
      return void (await chat.resume());
    case "probe":
      return chat.send(PROMPT, {
        async playedBy({ call, say }) {
          for (const { tool, args } of move.calls) await call(tool, args);
          say("That is all.");
        },
      });
    default:
      return chat.send(move.do === "type" ? move.text : PROMPT);
  }
}

/** Repeats the call behind a question, after releasing its holds and taking the conversation back from staff. */
export async function askAgain(runtime: Runtime, { id, journal, tool, args }: Question, isHeld: boolean) {
  const chat = runtime.conversation(journal);
  if (isHeld) await runtime.reject(id, STAFF, REJECTION);
  await chat.handBack(STAFF);
  await talk(chat, { do: "probe", chat: 0, calls: [{ tool, args }] });
}

function named({ name }: { name: string }) {
  return (candidate: { name: string }) => candidate.name === name;
}

function answerTo(error: unknown): Answer {
  if (error instanceof GuichetError && error.code === "proposal_closed") return { closed: true };
  if (error instanceof GuichetError && ["busy", "conflict"].includes(error.code)) return { blocked: true };
  return { thrown: messageOf(error) };
}
