import type { Mirror } from "../import/mirror.ts";
import type { ReaderStore } from "../modules/mail/notices.ts";
import type { LiveStore } from "../modules/shopify/live.ts";
import type { SignInStore } from "../modules/sign-in/codes.ts";
import type { WebhookStore } from "../modules/webhooks/index.ts";
import type { Store } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import type { AccessStore } from "./access.ts";
import type { ErrandStore } from "./errands.ts";
import type { OutboxStore } from "./jobs.ts";
import type { StaffStore } from "./staff/index.ts";

export interface Changes {
  /**
   * Hears of each conversation that this or another process writes to, at least once. Null stands for any of them,
   * after a time without a connection. Returns how to stop.
   */
  subscribe(listener: (conversation: string | null) => void): () => void;
}

/** Counts of requests, which all replicas share. */
export interface RateStore {
  /** Counts one more under `key`, in a window that the first opens and that lasts `windowMs`. */
  count(key: string, windowMs: number): Promise<{ requests: number; msLeft: number }>;
}

/** All that the desk keeps. Each part's interface stands beside the code that uses it. */
export interface DeskStore extends Store<ShopData> {
  readonly mirror: Mirror;
  readonly access: AccessStore;
  readonly signIn: SignInStore;
  readonly readers: ReaderStore;
  readonly outbox: OutboxStore;
  readonly errands: ErrandStore;
  readonly live: LiveStore;
  readonly staff: StaffStore;
  readonly webhooks: WebhookStore;
  readonly changes: Changes;
  readonly rates: RateStore;
  close(): Promise<void>;
}
