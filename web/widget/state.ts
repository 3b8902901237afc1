// What the widget shows. The server's transcript is the truth; streamed text is a preview.
import { type Attachment, Problem, type Settings, type Summary, type View } from "./api.ts";
import type { Phrases } from "./language.ts";
import type { Decision, Outgoing } from "./storage.ts";

export type Trouble = "offline" | "failed" | "slow_down" | "proposal_closed" | "ended";

/** A file that is to go with the next message. */
export interface Upload {
  key: number;
  name: string;
  /** The address of an image's local copy. */
  preview?: string;
  /** From 0 to 1. */
  progress: number;
  /** Set once the server has it. */
  stored?: Attachment;
}

export type Refusal = { name: string; cause: keyof Phrases["files"]["problems"] };

export type OtherConversation = Summary & { isUnread: boolean };

/** What belongs to the conversation that is shown, and goes with it. */
interface ConversationState {
  view: View | undefined;
  outgoing: Outgoing | undefined;
  decision: Decision | undefined;
  /** Whether a request for a person waits for what was sent before it to arrive. */
  wantsPerson: boolean;
  /** The tool at work, and the checked text so far. */
  progress: { tool?: string; text: string } | undefined;
  uploads: Upload[];
  refusals: Refusal[];
  trouble: Trouble | undefined;
  /** The sign-in form that stands in for the composer. */
  signIn: "email" | "code" | undefined;
  seen: number;
  ratedAt: number | undefined;
}

export interface State extends ConversationState {
  /** Undefined until the server has allowed this site. */
  settings?: Settings;
  phrases?: Phrases;
  isOpen: boolean;
  others: OtherConversation[];
}

export const NO_CONVERSATION: ConversationState = {
  view: undefined,
  outgoing: undefined,
  decision: undefined,
  wantsPerson: false,
  progress: undefined,
  uploads: [],
  refusals: [],
  trouble: undefined,
  signIn: undefined,
  seen: 0,
  ratedAt: undefined,
};

const TROUBLES: Record<number, Trouble> = { 401: "ended", 409: "proposal_closed", 429: "slow_down" };

export class Store {
  state: State = { ...NO_CONVERSATION, isOpen: false, others: [] };
  readonly #listeners = new Set<() => void>();

  get lastId(): number {
    return this.state.view?.messages.at(-1)?.id ?? 0;
  }

  set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.#listeners) listener();
  }

  report(error: unknown): void {
    const trouble = error instanceof Problem ? (TROUBLES[error.status] ?? "failed") : "offline";
    this.set({ trouble, progress: undefined });
  }

  /** Returns the function that ends it. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  until(holds: (state: State) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (!holds(this.state)) return;
        stop();
        resolve();
      };
      const stop = this.listen(check);
      check();
    });
  }
}

export function isBusy({ outgoing, decision, wantsPerson }: State): boolean {
  return Boolean(outgoing || decision || wantsPerson);
}

/** Whether staff have yet to answer or to decide something here. */
export function isWithStaff({ state, open_ticket: ticket }: View): boolean {
  return Boolean(ticket) || state === "with_human" || state === "awaiting_approval";
}

/** Whether the transcript has the message that is being sent. */
export function hasArrived({ view, outgoing }: State): boolean {
  return Boolean(outgoing && view?.messages.some(({ id, by }) => id > outgoing.after && by === "user"));
}
