// The customer's side of a conversation, for every front end.

import { guideForPress } from "../modules/guide/answer.ts";
import { sourcesBefore } from "../modules/help/search.ts";
import type { Notices } from "../modules/mail/notices.ts";
import type { SignIn } from "../modules/sign-in/codes.ts";
import type { JournalEvent, Message, SendOptions, Transcript, Turn } from "../runtime/index.ts";
import type { Choice } from "./buttons.ts";
import type { DeskCore } from "./desk.ts";
import { nextOpening } from "./hours.ts";
import { lastModeIn, type Mode } from "./mode.ts";
import type { Staff } from "./staff/index.ts";

interface CustomerMessage extends Pick<SendOptions, "key" | "onProgress" | "signal"> {
  text: string;
  /** The button that was pressed, if one was. */
  choice?: Choice;
}

export interface CustomerView extends Transcript {
  mode: Mode | null;
  /** When staff are next there, if they are away. */
  staffBackAt: number | undefined;
  /** Whether what staff write would reach the customer by e-mail. */
  isReachable: boolean;
}

type Parts = DeskCore & { staff: Staff; notices: Notices; signIn: SignIn };

export class Chat {
  readonly #desk: Parts;
  readonly #hasModel: boolean;
  readonly #hasHelp: boolean;

  constructor(desk: Parts, { hasModel, hasHelp }: { hasModel: boolean; hasHelp: boolean }) {
    this.#desk = desk;
    this.#hasModel = hasModel;
    this.#hasHelp = hasHelp;
  }

  /** The one place that decides between the model and guided mode. */
  async usesModel(): Promise<boolean> {
    const { staff, spending } = this.#desk;
    return this.#hasModel && !(await staff.isModelPaused()) && !(await spending.isDaySpent());
  }

  /** Every message from a customer comes through here. */
  async send(id: string, { text, choice, ...options }: CustomerMessage): Promise<Turn> {
    const player = choice ? { playedBy: guideForPress(choice) } : { useModel: await this.usesModel() };
    const safe = await this.#desk.signIn.withoutCode(id, text);
    const turn = await this.#desk.shop.conversation(id).send(safe, { ...options, ...player });
    if (!this.#hasHelp || !turn.messages.some(({ by }) => by === "model")) return turn;
    return { ...turn, messages: withSources(turn.messages, await this.#desk.store.read(id)) };
  }

  /** Where the conversation stands, with the messages that came after the one numbered `after`. */
  async view(id: string, after = 0): Promise<CustomerView> {
    const { shop, store, config, notices, now } = this.#desk;
    const transcript = await shop.conversation(id).transcript();
    const newer = transcript.messages.filter((message) => message.id > after);
    const events = await store.read(id);
    return {
      ...transcript,
      messages: withSources(newer, events),
      mode: lastModeIn(events),
      staffBackAt: nextOpening(config.hours, now()),
      isReachable: (await notices.addressFor(id, transcript.user)) !== undefined,
    };
  }
}

/** A source is what the help search returned, and never what the model says it read. */
function withSources(messages: Message[], events: readonly JournalEvent[]): Message[] {
  return messages.map((message) => {
    const sources = message.by === "model" ? sourcesBefore(events, message.id) : [];
    return sources.length > 0 ? { ...message, extra: { sources } } : message;
  });
}
