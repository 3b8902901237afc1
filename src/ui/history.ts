// A journal as the messages of a chat. A GET sends them all, and a stream sends those parts that its turn added.
import type { Conversation, JournalEvent } from "../runtime/index.ts";
import type { ChatMessage, EventOf, Part, Recap } from "./message.ts";
import { approvalId, callPart, type Fate, isFate, recapOf, recapState, textPart, type View } from "./parts.ts";

/** A part, with the position of the event that it comes from and the proposal that it is about. */
export interface Entry {
  position: number;
  part: Part;
  proposal?: string;
}

export interface Group extends Pick<ChatMessage, "id" | "role"> {
  /** That of the event with which the message begins. */
  position: number;
  entries: Entry[];
}

/** What ends a recap with no word from the user. */
const UNASKED = ["replaced", "expired", "handed_off"];

export function replyId(userMessage: string): string {
  return `${userMessage}-reply`;
}

export async function storedMessages(conversation: Conversation, shown: View["shown"]): Promise<ChatMessage[]> {
  const { state, hasExpired } = await standingOf(conversation);
  const { groups } = new History(await conversation.events(), { shown, hasExpired });
  return groups.map(({ id, role, entries }, index) => ({
    id,
    role,
    metadata: index === groups.length - 1 ? { state } : undefined,
    parts: entries.map(({ part }) => part),
  }));
}

/** Only the runtime knows the time. Call this before reading the events, so that a recap made in between counts as new. */
export async function standingOf(conversation: Conversation) {
  const { state, proposal: waiting, messages } = await conversation.transcript();
  const recapped = new Set(messages.map(({ proposal }) => proposal));
  return { state, hasExpired: (proposal: string) => recapped.has(proposal) && proposal !== waiting?.id };
}

/**
 * Each message of the user's gets one reply. An answer to a recap continues the message before it, as it does in the
 * client. What is said between turns is a message of its own.
 */
export class History {
  readonly groups: Group[] = [];
  /** The last thing that happened to each proposal. */
  readonly fates: ReadonlyMap<string, Fate>;
  readonly #view: View;
  #entries: Entry[] = [];
  /** Where the turn under way began. */
  #turnStart: number | undefined;
  #proposed: EventOf<"proposed"> | undefined;
  #waiting: Recap | undefined;

  constructor(events: readonly JournalEvent[], view: View) {
    this.#view = view;
    this.fates = new Map(events.filter(isFate).map((fate) => [fate.proposal, fate]));
    for (const [position, event] of events.entries()) this.#read(event, position);
    // A crash can leave the last turn with no end.
    this.#showWaiting(events.length - 1, events.at(-1)?.at ?? 0);
  }

  #read(event: JournalEvent, position: number): void {
    if (event.type === "message") {
      this.groups.push({ id: event.key, role: "user", position, entries: [{ position, part: textPart(event) }] });
      this.#startMessage(replyId(event.key), position);
      this.#turnStart = position;
    }
    if (event.type === "proposed" && event.asks === "user") this.#proposed = event;
    if (event.type === "granted" || event.type === "closed") this.#endRecap(event, position);
    if (event.type === "said") this.#addWords(event, position);
    if (event.type === "called" && this.#turnStart !== undefined) this.#addCall(event, position);
    if (event.type === "turn_ended") {
      this.#showWaiting(position, event.at);
      this.#turnStart = undefined;
    }
  }

  #startMessage(id: string, position: number): void {
    this.#entries = [];
    this.groups.push({ id, role: "assistant", position, entries: this.#entries });
  }

  #addWords(event: EventOf<"said">, position: number): void {
    const { by, kind, text, proposal, at } = event;
    if (by === "staff") this.#turnStart = undefined;
    const isBetweenTurns = this.#turnStart === undefined;
    if (isBetweenTurns) this.#startMessage(`event-${position}`, position);
    this.#entries.push({ position, part: textPart(event), proposal });
    if (kind === "recap" && this.#proposed) this.#waiting = recapOf(this.#proposed, text);
    if (kind === "recap" || isBetweenTurns) this.#showWaiting(position, at);
    // A typed yes counts only right after the recap, so a repeat of it must not ask for one.
    if (kind === "recap" && this.#waiting) this.#waiting = { ...this.#waiting, text: this.#waiting.summary };
  }

  /** A call is journalled when it ends, but belongs before the recap or the receipt that it led to. */
  #addCall(event: EventOf<"called">, position: number): void {
    const part = callPart(event, this.#view);
    if (!part) return;
    const { outcome } = event;
    const proposal = "proposal" in outcome ? outcome.proposal : outcome.status === "done" && outcome.effect.id;
    const first = proposal ? this.#entries.findIndex((entry) => entry.proposal === proposal) : -1;
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, { position, part });
  }

  /** The client sends an answer only from the last message, so each message repeats a recap that still waits. */
  #showWaiting(position: number, now: number): void {
    const recap = this.#waiting;
    if (!recap || now >= recap.expiresAt) return;
    if (this.#entries.some(({ part, proposal }) => part.type === "tool-recap" && proposal === recap.id)) return;
    const toolCallId = approvalId(this.groups.length - 1, recap.id);
    const state = recapState(toolCallId, this.fates.get(recap.id), this.#view);
    this.#entries.push({
      position,
      proposal: recap.id,
      part: { type: "tool-recap", toolCallId, input: recap, ...state },
    });
  }

  #endRecap(event: EventOf<"granted" | "closed">, position: number): void {
    if (event.proposal !== this.#waiting?.id) return;
    this.#waiting = undefined;
    const isUsersAnswer = event.type === "granted" || !UNASKED.includes(event.why);
    if (isUsersAnswer) {
      this.#turnStart ??= position;
      return;
    }
    // A recap that is ended in the turn that made it, as by a hand-off, must not ask for a yes.
    const turnStart = this.#turnStart ?? position;
    const kept = this.#entries.filter((entry) => entry.proposal !== event.proposal || entry.position < turnStart);
    this.#entries.splice(0, this.#entries.length, ...kept);
  }
}
