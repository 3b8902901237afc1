// What a user sees of a conversation, read from its journal.
import type { Locale } from "../../lang/language.ts";
import type { Events, JournalEvent, Said } from "../journal/events.ts";
import { headerOf, standingOf, stillAt, unansweredProposal } from "../journal/queries.ts";
import { folded } from "../journal/readings.ts";

export type State = "open" | "awaiting_confirmation" | "awaiting_approval" | "with_human";

/** `id` grows along the conversation, so a client can ask for what it has missed. */
export type Message = Omit<Said, "by"> & { id: number; at: number; by: Said["by"] | "user" };

export interface Standing {
  state: State;
  /** The recap that waits for the user's answer. */
  proposal: { id: string; tool: string; summary: string; total?: string; currency?: string; expiresAt: number } | null;
}

export interface Turn extends Standing {
  /** All that the user is told. Empty only while a person has the conversation. */
  reply: string;
  /** The same, piece by piece, with who wrote each. */
  messages: Message[];
  /** What took effect in this turn. */
  receipts: { id: string; tool: string; summary: string }[];
}

export interface Transcript<Context = unknown> extends Standing {
  user: string | null;
  /** What it was opened with. */
  context?: Context;
  /** The code of its language, such as `de`. */
  language: string;
  locale: Locale;
  messages: Message[];
}

function standingAt(events: Events, now: number): Standing {
  if (headerOf(events).withHuman) return { state: "with_human", proposal: null };
  const waiting = unansweredProposal(events);
  if (waiting && now < waiting.expiresAt) {
    const { id, tool, recap, total, currency, expiresAt } = waiting;
    return { state: "awaiting_confirmation", proposal: { id, tool, summary: recap, total, currency, expiresAt } };
  }
  const withStaff = stillAt(events, "held").some(({ approval }) => now < approval.expiresAt);
  return { state: withStaff ? "awaiting_approval" : "open", proposal: null };
}

export function messagesOf(events: Events, from = 0): Message[] {
  return events.slice(from).flatMap((event, index) => messageIn(event, from + index) ?? []);
}

const messagesSoFar = folded<Message[]>(
  () => [],
  (messages, event, position) => {
    const message = messageIn(event, position);
    if (message) messages.push(message);
    return messages;
  },
);

/** Gives the messages that there are now, when they are first asked for. They are copies, so a guide may change them. */
export function historyOf(events: Events): () => Message[] {
  const messages = messagesSoFar(events).slice();
  let copies: Message[] | undefined;
  return () => (copies ??= messages.map((message) => ({ ...message })));
}

function messageIn(event: JournalEvent, id: number): Message | undefined {
  if (event.type === "message") {
    const { at, text, attachments } = event;
    return { id, at, by: "user", kind: "text", text, ...(attachments && { attachments }) };
  }
  if (event.type !== "said") return undefined;
  const { type: _type, key: _key, unchecked: _unchecked, facts: _facts, ...said } = event;
  return { id, ...said };
}

/** With the messages from position `from` on. */
export function transcriptOf(events: Events, now: number, from = 0): Transcript {
  const { user, context, language, locale } = headerOf(events);
  const opened = context !== undefined && { context: structuredClone(context) };
  return { user, ...opened, language, locale, ...standingAt(events, now), messages: messagesOf(events, from) };
}

/** The turn that the last of these events ended. It includes what was said since the one before, such as an approval. */
export function lastTurn(events: Events): Turn {
  const from = events.findLastIndex((event, index) => event.type === "turn_ended" && index < events.length - 1) + 1;
  // A hand-off in the same reply closes a recap, which must then not ask for a yes.
  const isVoid = ({ kind, proposal = "" }: Message) =>
    kind === "recap" && standingOf(events, proposal)?.type === "closed";
  const messages = messagesOf(events, from).filter((it) => it.by !== "user" && it.by !== "staff" && !isVoid(it));
  return turnOf(events, messages, events.at(-1)?.at ?? 0);
}

/** The last thing said of a proposal, such as its receipt, and what followed in that turn and still holds. */
export function lastWordsOn(events: Events, proposal: string): Message[] {
  const from = events.findLastIndex((event) => event.type === "said" && event.proposal === proposal);
  const end = events.findIndex(
    (event, index) => index > from && (event.type === "turn_ended" || event.type === "message"),
  );
  const waiting = unansweredProposal(events)?.id;
  const [first, ...rest] = from < 0 ? [] : messagesOf(end < 0 ? events : events.slice(0, end), from);
  const followed = rest.filter((it) => it.by === "model" || (it.kind === "recap" && it.proposal === waiting));
  return first ? [first, ...followed] : [];
}

export function turnOf(events: Events, messages: Message[], now: number): Turn {
  const receipted = new Set(messages.flatMap(({ kind, proposal }) => (kind === "receipt" && proposal) || []));
  const receipts = [...receipted]
    .map((id) => standingOf(events, id))
    .filter((standing) => standing?.type === "committed")
    .map(({ effect }) => ({ id: effect.id, tool: effect.tool, summary: effect.receipt }));
  return { reply: messages.map(({ text }) => text).join("\n\n"), ...standingAt(events, now), receipts, messages };
}
