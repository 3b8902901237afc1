import type { Fact } from "../check/options.ts";
import { GuichetError } from "../errors.ts";
import { handOffUnknown, recoverInterrupted } from "../intents/recovery.ts";
import type { Attachment, JournalEvent } from "../journal/events.ts";
import {
  awaitsFirstReply,
  hasOutageTicket,
  type ProposalEvent,
  proposalOf,
  standingOf,
  unansweredProposal,
} from "../journal/queries.ts";
import { type Engine, inSession, inTurn, type Scope, type Session, scopeOf, type TurnOptions } from "../scope.ts";
import { close } from "../tools/close.ts";
import { handedOff } from "../tools/effect.ts";
import { answerRecap } from "./consent.ts";
import { checkedContent, hasSameFiles } from "./content.ts";
import { endTurn, takeMessage } from "./message.ts";
import { callHandOff, type Guide, play } from "./respond.ts";
import { isNotBy, requireSeen } from "./seen.ts";
import { lastWordsOn, type Transcript, type Turn, transcriptOf, turnOf } from "./turn.ts";

export interface SendOptions extends TurnOptions {
  /** Sending again with the same key returns the first answer. With other text or files, it throws `key_reused`. */
  key?: string;
  /** False answers as if no model could be reached. */
  useModel?: boolean;
  /** Code that answers this message in the model's place, as for a press on a menu. */
  playedBy?: Guide;
  /** @internal The text is the caller's own label for this turn, so hooks on the user's words do not get it. */
  isLabel?: boolean;
  /** @internal Is shown the journal before a new message joins it, and throws to refuse the message. */
  admit?(events: readonly JournalEvent[]): void;
  /** Up to 10 files. With one, the text may be empty. */
  attachments?: readonly Attachment[];
  /**
   * Names the way that the message came, such as `mail`, if its sender has not signed in there. No word of it is
   * consent: only `confirm` accepts a recap, which lasts `limits.channelProposalMs`.
   */
  channel?: string;
}

interface TakeOverOptions extends Pick<SendOptions, "key" | "attachments"> {
  /** The id of the last message that staff have read. If anyone else has written since, it throws `unseen_message`. */
  seen?: number;
}

/** The model is called only if it has said that more remains to be done. */
type AnswerOptions = Pick<SendOptions, "useModel" | "signal" | "onProgress">;

interface NotifyOptions {
  /** It is said once for each key. */
  key?: string;
  /** The reason for a hand-off that goes with it. If that fails, nothing is said and `notify` throws. */
  handOff?: string;
  /** What it says has now happened, so that the model may say so too. */
  facts?: Fact[];
  /** Asked when its turn comes. What another process says after that cannot get ahead of it. */
  isStillTrue?(): Promise<boolean>;
}

/** A handle on a conversation. It holds no state: any process with the same store can take the next turn. */
export class Conversation<Context = unknown> {
  readonly id: string;
  readonly #engine: Engine;

  constructor(engine: Engine, id: string) {
    this.id = id;
    this.#engine = engine;
  }

  /** Messages that overlap are taken in turn. */
  async send(text: string, options: SendOptions = {}): Promise<Turn> {
    const { clock, limits, newId } = this.#engine;
    const { key = newId("msg"), useModel = true, playedBy, isLabel, admit, attachments = [], channel } = options;
    const content = checkedContent(text, attachments, limits.messageChars);
    const sent = { key, channel, useModel, playedBy, isLabel, admit, writtenAt: clock.now(), ...content };
    return this.#turn(options, (scope) => takeMessage(scope, sent));
  }

  /** Commits the proposal. Confirming again returns the same receipt; one that is over throws `proposal_closed`. */
  confirm(proposalId: string, options: AnswerOptions = {}): Promise<Turn> {
    return this.#answer(proposalId, "yes", options);
  }

  decline(proposalId: string, options: AnswerOptions = {}): Promise<Turn> {
    return this.#answer(proposalId, "no", options);
  }

  /** Names the user of a guest's conversation. A conversation never changes user. */
  signIn(user: string): Promise<void> {
    return this.#turn({}, async (scope) => {
      const waiting = unansweredProposal(scope.journal.events);
      // The guest's recap was not written for this user.
      if (bindUser(scope, user) && waiting) await close(scope, waiting, "replaced");
    });
  }

  /**
   * Staff take the conversation at once, with a message or without. A turn under way is dropped.
   * A message that is sent again with the same `key` changes nothing.
   */
  async takeOver(staff: string, text?: string, { key, attachments = [], seen }: TakeOverOptions = {}): Promise<void> {
    const hasMessage = text !== undefined || attachments.length > 0;
    const content = hasMessage ? checkedContent(text ?? "", attachments, this.#engine.limits.messageChars) : undefined;
    await inSession(this.#engine, this.id, {}, async (session) => {
      const { journal } = this.#scope(session);
      const earlier = journal.events.find((event) => event.type === "said" && key !== undefined && event.key === key);
      if (earlier?.type === "said") {
        if (content && earlier.text === content.text && hasSameFiles(earlier, content) && earlier.name === staff)
          return;
        throw new GuichetError("key_reused", `the key "${key}" was used for another message`);
      }
      requireSeen(journal.events, seen, isNotBy(staff));
      // An outage's hand-off would end with the user's next message, and this one lasts.
      if (!journal.header.withHuman || hasOutageTicket(journal.events)) journal.add(...handedOff(session, staff));
      if (content) journal.add({ type: "said", by: "staff", kind: "text", ...content, name: staff, key });
    });
  }

  /** `seen` is the id of the last message that staff have read. If the user has written since, it throws `unseen_message`. */
  handBack(staff: string, { seen }: { seen?: number } = {}): Promise<void> {
    return this.#turn({}, async ({ journal }) => {
      requireSeen(journal.events, seen, ({ by }) => by === "user");
      if (journal.header.withHuman || hasOutageTicket(journal.events)) journal.add({ type: "handed_back", staff });
    });
  }

  /**
   * The user goes back to the agent while they wait for staff, whose first reply takes the conversation again.
   * Throws `conflict` once staff have answered, or if they took the conversation themselves.
   */
  resume(): Promise<void> {
    return this.#turn({}, async ({ journal }) => {
      if (!journal.header.withHuman) return;
      if (!awaitsFirstReply(journal.events)) throw new GuichetError("conflict", "staff have taken this conversation");
      journal.add({ type: "resumed" });
    });
  }

  /** @internal Hands the conversation back and has `guide` go on with it, as staff do to send a recap that they have read. */
  handBackTo(guide: Guide, staff: string, { seen }: Pick<TakeOverOptions, "seen"> = {}): Promise<Turn> {
    return this.#turn({}, async (scope) => {
      const { journal } = scope;
      requireSeen(journal.events, seen, isNotBy(staff));
      if (journal.header.withHuman) journal.add({ type: "handed_back", staff });
      await play(scope, guide);
      return endTurn(scope);
    });
  }

  /** Tells the user something from code, between turns. */
  notify(text: string, { key, handOff: reason, facts, isStillTrue }: NotifyOptions = {}): Promise<void> {
    const notice = key ?? this.#engine.newId("notice");
    return this.#turn({}, async (scope) => {
      const { events } = scope.journal;
      if (events.some((event) => event.type === "said" && event.notice === notice)) return;
      if (isStillTrue && !(await isStillTrue())) return;
      scope.journal.add({ type: "said", by: "code", kind: "text", text, notice, facts });
      const start = events.length;
      if (reason === undefined || (await callHandOff(scope, reason))) return;
      if (events.slice(start).some((event) => event.type === "called" && event.outcome.status === "error"))
        throw new GuichetError("busy", "the hand-off failed, so nothing was said: try again");
    });
  }

  async transcript(): Promise<Transcript<Context>> {
    // Its context was a `Context` when the conversation was opened.
    return transcriptOf(await this.events(), this.#engine.clock.now()) as Transcript<Context>;
  }

  /** The journal, from position `from` on. */
  async events(from = 0): Promise<JournalEvent[]> {
    const events = await this.#engine.store.read(this.id, from);
    if (from === 0 && events.length === 0) throw unknownConversation(this.id);
    return events;
  }

  #answer(proposalId: string, answer: "yes" | "no", options: AnswerOptions): Promise<Turn> {
    const { useModel = true } = options;
    return this.#turn(options, async (scope) => {
      const { events } = scope.journal;
      const now = this.#engine.clock.now();
      const proposal = proposalOf(events, proposalId);
      const standing = standingOf(events, proposalId);
      if (!proposal || !standing)
        throw new GuichetError("not_found", `this conversation has no proposal ${proposalId}`);
      if (unansweredProposal(events) === proposal && now < proposal.expiresAt) {
        await answerRecap(scope, proposal, answer, useModel);
        return endTurn(scope);
      }
      if (standing.type === "closed" || standing.type === "proposed" || answer === "no") {
        throw new GuichetError("proposal_closed", `proposal ${proposalId} is over: ${fateOf(standing)}`);
      }
      return turnOf(events, lastWordsOn(events, proposalId), now);
    });
  }

  #turn<T>(options: TurnOptions, work: (scope: Scope) => Promise<T>): Promise<T> {
    return inTurn(this.#engine, this.id, options, async (session) => {
      const scope = this.#scope(session);
      await recoverInterrupted(scope);
      await handOffUnknown(scope);
      return work(scope);
    });
  }

  #scope(session: Session): Scope {
    const [opened] = session.journal.events;
    if (opened?.type !== "opened" || opened.agent === null) throw unknownConversation(this.id);
    return scopeOf(session, opened.agent);
  }
}

/** Returns whether that changed anything. */
export function bindUser({ journal }: Session, user: string): boolean {
  const bound = journal.header.user;
  if (bound !== null && bound !== user) throw new GuichetError("other_user", "a conversation never changes user");
  if (bound === null) journal.add({ type: "signed_in", user });
  return bound === null;
}

function fateOf(standing: ProposalEvent): string {
  if (standing.type === "closed") return standing.why;
  return standing.type === "proposed" ? "expired" : "confirmed";
}

function unknownConversation(id: string): GuichetError {
  return new GuichetError("not_found", `there is no conversation ${id}`);
}
