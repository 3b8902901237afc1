// What this browser remembers across reloads, and shares between its tabs.
import type { Attachment, Said } from "./api.ts";

/** A message that the server has not answered yet. Its key makes sending it again harmless. */
export type Outgoing = Pick<Said, "choice"> & { text: string; files?: Attachment[]; key: string; after: number };

/** A press on a recap's button that the server has not answered yet. A proposal takes effect once. */
export type Decision = { proposal: string; answer: "confirm" | "decline" };

/** A conversation that this browser has left for another. */
export interface Kept {
  id: string;
  token: string;
  seen: number;
  isGuest: boolean;
  /** Whether an answer may still come, or has come and is unread. */
  isAwaited: boolean;
}

interface CurrentConversation {
  id?: string;
  token?: string;
  /** The conversation's language, so that the next page starts in it. */
  language?: string;
  outgoing?: Outgoing;
  decision?: Decision;
  seen?: number;
  /** When a sign-in code was asked for. A phone may reload the page while its owner looks at their mail. */
  codeAskedAt?: number;
  /** When the conversation was last rated, which tells the other tabs to look again. */
  ratedAt?: number;
}

export interface Saved extends CurrentConversation {
  /** The customer whom the shop's page signed in. */
  shopCustomer?: string;
  /** Given at a sign-in by code, in place of the shop's JWT. */
  session?: string;
  kept?: Kept[];
}

export class SavedState {
  readonly key: string;
  saved: Saved = {};

  constructor(server: string) {
    this.key = `guichet ${server}`;
    this.reload();
  }

  reload(): void {
    try {
      this.saved = JSON.parse(localStorage.getItem(this.key) ?? "{}") ?? {};
    } catch {
      // Storage is blocked, so the conversation lasts as long as the page.
    }
  }

  save(changes: Saved): void {
    this.replace({ ...this.saved, ...changes });
  }

  replace(saved: Saved): void {
    this.saved = saved;
    try {
      localStorage.setItem(this.key, JSON.stringify(saved));
    } catch {
      // As above.
    }
  }
}
