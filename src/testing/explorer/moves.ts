// All that the explorer can do. Moves name things by position and never by id, so a story survives losing a step.
import type { Json } from "../../runtime/index.ts";
import { type Books, type Chat, interruptedIn, isLive, type Question, questionsIn } from "./books.ts";
import { type AnySetup, partOf } from "./setup.ts";

export type ModelCall = { tool: string; args: Json };

/** The calls of each of the model's replies. For an empty list, and once the lists run out, it answers with text. */
export type Replies = ModelCall[][];

/** A user's confirmation or staff's approval, which lets an action go ahead. */
export type Yes = { do: "confirm"; chat: number; recap: number } | { do: "approve"; request: number };

/**
 * Where a commit waits on the store: at its `start`, before its transaction; and for an external action, once its
 * `intent` is stored, and once it has had its `effect` and the outcome is not stored yet.
 */
export type Moment = "start" | "intent" | "effect";

/** `chat` is a position in `users`. `recap`, `request` and `intent` count back from the latest, which is 0. */
export type Move =
  | { do: "call"; chat: number; replies: Replies }
  /** Many calls in one turn, by code in the model's place: the cheap way to learn which of them lead anywhere. */
  | { do: "probe"; chat: number; calls: ModelCall[] }
  | { do: "type"; chat: number; text: string }
  | { do: "confirm" | "decline"; chat: number; recap: number }
  /** `file` is the id of one that the conversation may send. */
  | { do: "attach"; chat: number; file: string }
  /** With `resume`, the user goes back to the agent without waiting for staff. */
  | { do: "take_over" | "hand_back" | "resume"; chat: number }
  | { do: "approve" | "reject"; request: number }
  | { do: "wait"; ms: number }
  | { do: "expire_approvals" }
  | { do: "restart"; without?: string }
  | { do: "race"; first: Yes; second: Yes; at: Moment | "together" }
  | { do: "crash"; during: Yes; at: "intent" | "effect" }
  /** Comes once the interrupted intents are overdue. */
  | { do: "sweep" }
  /** Staff find out whether it took effect, and say so. */
  | { do: "settle"; intent: number }
  | { do: "job"; name: string; replies: Replies }
  | { do: "event"; name: string };

/** How much of the search's depth a move uses. A call's cost covers its confirmation and its approval. */
export const COST = { action: 2, other: 1, prepaid: 0 };

type Choice = { move: Move; cost: number };

export const YES = "yes";
export const NO = "no";
const NOT_QUITE_YES = "yes, but wait";

/** The moves that can be played next, except the model's calls. With `cost`, only those that cost that much. */
export function possibleMoves(
  setup: AnySetup,
  { books, records }: { books: Books; records: unknown },
  cost?: number,
): Move[] {
  const live = questionsIn(books).filter((it) => isLive(it, books.now));
  const interrupted = interruptedIn(books);
  const deadlines = [...live.map((it) => it.expiresAt), ...interrupted.map((it) => it.overdueAt)]
    .map((time) => time - books.now)
    .filter((ms) => ms > 0);
  const others: Move[] = [
    ...[...new Set([...deadlines, ...(setup.waits ?? [])])].map((ms) => ({ do: "wait" as const, ms })),
    ...(setup.events?.(records) ?? []).map(({ name }) => ({ do: "event" as const, name })),
  ];
  for (const [chat, { attachments }] of books.chats.entries()) {
    const unsent = partOf(setup, chat)?.maySend?.filter(({ id }) => !attachments.some((sent) => sent.id === id));
    for (const { id } of unsent ?? []) others.push({ do: "attach", chat, file: id });
  }
  if (!books.restarted) others.push({ do: "restart" });
  const underWay = new Set([...live, ...interrupted].map(({ tool }) => tool));
  if (books.without === undefined)
    others.push(...[...underWay].map((without) => ({ do: "restart" as const, without })));
  for (const [intent, { isUnknown }] of books.intents.entries()) if (isUnknown) others.push({ do: "settle", intent });
  if (books.requests.some((it) => it.status === "waiting" && !isLive(it, books.now)))
    others.push({ do: "expire_approvals" });

  const decisions = books.requests.flatMap(({ status }, request): Choice[] => [
    { move: { do: "approve", request }, cost: status === "waiting" ? COST.prepaid : COST.other },
    { move: { do: "reject", request }, cost: COST.other },
  ]);
  const faults: Move[] = interrupted.length > 0 ? [{ do: "sweep" }] : [...crashes(books), ...races(books)];
  const choices = [...books.chats.flatMap(answers), ...decisions, ...faults.map(prepaid), ...others.map(ordinary)];
  return choices.filter((it) => cost === undefined || it.cost === cost).map(({ move }) => move);
}

/** Until there is a recap or a hand-off, a user has nothing to answer. */
function answers({ recaps, withHuman }: Chat, chat: number): Choice[] {
  if (recaps.length === 0 && !withHuman) return [];
  const presses = recaps.map(({ status }, recap): Choice => {
    const isAnswered = status === "accepted" || status === "declined";
    return { move: { do: "confirm", chat, recap }, cost: isAnswered ? COST.other : COST.prepaid };
  });
  const isAsked = recaps[0]?.status === "waiting";
  const texts = isAsked ? [YES, NO, NOT_QUITE_YES] : [YES];
  const others: Move[] = texts.map((text) => ({ do: "type", chat, text }));
  if (isAsked) others.push({ do: "decline", chat, recap: 0 });
  others.push({ do: withHuman ? "hand_back" : "take_over", chat });
  if (withHuman) others.push({ do: "resume", chat });
  return [...presses, ...others.map(ordinary)];
}

/** The yeses that are awaited now. */
function yeses({ chats, requests, now }: Books): { yes: Yes; question: Question }[] {
  const recaps = chats.flatMap(({ recaps: [question] }, chat) =>
    question ? { yes: { do: "confirm" as const, chat, recap: 0 }, question } : [],
  );
  const approvals = requests.map((question, request) => ({ yes: { do: "approve" as const, request }, question }));
  return [...recaps, ...approvals].filter(({ question }) => isLive(question, now));
}

/** An action in the store commits whole or not at all, so a crash within it would be a restart before or after. */
function crashes(books: Books): Move[] {
  return yeses(books)
    .filter(({ question }) => question.isExternal)
    .flatMap(({ yes }) => (["intent", "effect"] as const).map((at) => ({ do: "crash" as const, during: yes, at })));
}

/** Two conversations of one user can race. For an external action any two can, in case it lacks a lock. */
function races(books: Books): Move[] {
  const all = yeses(books);
  return all.flatMap((first) =>
    all.flatMap((second) => {
      const [ours, theirs] = [first.question, second.question];
      if (ours.journal === theirs.journal) return [];
      const moments: (Moment | "together")[] = [];
      if (ours.user === theirs.user) moments.push("start");
      if (ours.isExternal) moments.push("intent", "effect");
      if (ours.isExternal && theirs.isExternal) moments.push("together");
      return moments.map((at) => ({ do: "race" as const, first: first.yes, second: second.yes, at }));
    }),
  );
}

/** The time that passes before a move's end. */
export function timeTaken(move: Move, books: Books): number {
  if (move.do === "sweep") return Math.max(0, ...interruptedIn(books).map(({ overdueAt }) => overdueAt - books.now));
  return move.do === "wait" ? move.ms : 0;
}

function prepaid(move: Move): Choice {
  return { move, cost: COST.prepaid };
}

function ordinary(move: Move): Choice {
  return { move, cost: COST.other };
}

/** The recap that this move says yes or no to, or the request that it decides. */
export function questionOf(move: Move, { chats, requests }: Books): Question | undefined {
  if (move.do === "approve" || move.do === "reject") return requests[move.request];
  if (move.do === "confirm" || move.do === "decline") return chats[move.chat]?.recaps[move.recap];
  const chat = move.do === "type" && [YES, NO].includes(move.text) ? chats[move.chat] : undefined;
  return chat?.justRecapped ? chat.recaps[0] : undefined;
}

export function saysYes(move: Move): boolean {
  return move.do === "confirm" || move.do === "approve" || (move.do === "type" && move.text === YES);
}
