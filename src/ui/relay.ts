// Passes one turn on to the client. Progress says what is under way; what has happened is read from the journal.
import type { Conversation, JournalEvent, Progress, Turn } from "../runtime/index.ts";
import { type Entry, History, standingOf } from "./history.ts";
import type { Part } from "./message.ts";
import { isFate, proposalIn, recapState, type View } from "./parts.ts";
import type { Input } from "./request.ts";
import type { Writer } from "./writer.ts";

export interface Exchange {
  conversation: Conversation;
  input: Input;
  shown: View["shown"];
}

/** Each call of a method must wait for the one before. */
export class Relay {
  readonly #exchange: Exchange;
  readonly #writer: Writer;
  #events: JournalEvent[] = [];
  /** Texts by their position, and tool parts by their id. */
  readonly #sent = new Set<number | string>();
  /** The calls whose start has been sent and whose end has not. */
  readonly #running = new Set<string>();
  /** The calls that the journal has, sub-agents' included. */
  readonly #ended = new Set<string>();

  constructor(exchange: Exchange, writer: Writer) {
    this.#exchange = exchange;
    this.#writer = writer;
  }

  async progress(progress: Progress): Promise<void> {
    if (progress.type === "text") this.#writer.addToDraft(progress.text);
    // A model that is asked again starts its answer afresh.
    if (progress.type === "discard" || progress.type === "thinking") this.#writer.withdrawDraft();
    if (progress.type === "thinking" || progress.type === "tool") await this.#catchUp();
    if (progress.type === "tool" && progress.call && !progress.subAgent) this.#startCall(progress.call, progress.tool);
  }

  /** There is no turn if the recap that the user answered was over. */
  async finish(turn: Turn | undefined): Promise<void> {
    const { conversation, input, shown } = this.#exchange;
    const { state, hasExpired } = await standingOf(conversation);
    await this.#readOn();
    const view = { shown, hasExpired };
    const history = new History(this.#events, view);
    // An answer that is left with no outcome would be sent again for good.
    if ("approval" in input) {
      const fate = history.fates.get(proposalIn(input.approval));
      this.#writer.outcome(input.approval, recapState(input.approval, fate, view));
    }
    for (const entry of this.#entriesOfTurn(history, turn)) this.#send(entry);
    this.#dropCalls();
    this.#writer.finish({ state });
  }

  fail(errorText: string): void {
    this.#dropCalls();
    this.#writer.fail(errorText);
  }

  async #catchUp(): Promise<void> {
    if (!(await this.#readOn())) return;
    for (const entry of this.#entriesOfTurn(new History(this.#events, this.#exchange))) {
      if (mustWaitForEnd(entry.part)) return;
      this.#send(entry);
    }
  }

  /** Returns whether the journal has grown. */
  async #readOn(): Promise<boolean> {
    const added = await this.#exchange.conversation.events(this.#events.length);
    this.#events = this.#events.concat(added);
    for (const event of added) if (event.type === "called") this.#ended.add(event.call);
    return added.length > 0;
  }

  /** The rest of the message in which the turn began, and whatever else the turn says that it has told the user. */
  #entriesOfTurn({ groups }: History, turn?: Turn): Entry[] {
    const start = this.#turnStart();
    if (start < 0) return [];
    const told = new Set(turn?.messages.map(({ id }) => id));
    const [first = [], ...later] = groups
      .slice(groups.findLastIndex(({ position }) => position <= start))
      .map(({ entries }) => entries.filter(({ position }) => position >= start));
    return [...first, ...later.flat().filter(({ position }) => told.has(position))];
  }

  /** The turn may have been taken by an earlier request, as after a retry or a click in another tab. */
  #turnStart(): number {
    const { input } = this.#exchange;
    if ("key" in input) return this.#events.findIndex((event) => event.type === "message" && event.key === input.key);
    const proposal = proposalIn(input.approval);
    return this.#events.findIndex((event) => isFate(event) && event.proposal === proposal);
  }

  #send({ position, part }: Entry): void {
    const id = part.type === "text" ? position : part.toolCallId;
    if (this.#sent.has(id)) return;
    this.#sent.add(id);
    if (part.type === "text") this.#writer.text(part);
    if (part.type === "tool-recap") this.#writer.recap(part);
    if (part.type === "dynamic-tool") {
      this.#running.delete(part.toolCallId);
      this.#writer.call(part);
    }
  }

  #startCall(toolCallId: string, toolName: string): void {
    if (this.#ended.has(toolCallId)) return;
    this.#running.add(toolCallId);
    this.#writer.call({ type: "dynamic-tool", toolCallId, toolName, input: null, state: "input-available" });
  }

  /** A turn that is dropped, as when staff take over, leaves no record of the calls that it had begun. */
  #dropCalls(): void {
    for (const toolCallId of this.#running)
      this.#writer.outcome(toolCallId, { state: "output-error", errorText: "failed" });
  }
}

/** The journal can be ahead of the progress that has been sent, and a recap may still be ended by its own turn. */
function mustWaitForEnd(part: Part): boolean {
  if (part.type !== "text") return part.type === "tool-recap";
  const source = part.providerMetadata?.guichet;
  return source?.by === "model" || source?.kind === "recap";
}
