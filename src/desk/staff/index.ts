import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS } from "../../base/time.ts";
import { type Stats, type StatsStore, statsOf } from "../../modules/reports/stats.ts";
import { type AccountStore, Accounts } from "../../modules/staff/accounts.ts";
import { type SessionStore, Sessions } from "../../modules/staff/sessions.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { ApprovalStore } from "../approvals.ts";
import type { SpendStore } from "../cost/spend.ts";
import type { DeskCore } from "../desk.ts";
import type { Period } from "../period.ts";
import type { CustomerStore, Erasure, ErasureStore } from "./customers.ts";
import type { InboxStore } from "./inbox.ts";

/** Who paused the model, and when. */
export interface Pause {
  staff: string;
  since: number;
}

export interface PauseStore {
  get(): Promise<Pause | undefined>;
  set(pause: Pause | undefined): Promise<void>;
}

export interface StaffStore {
  readonly accounts: AccountStore;
  readonly sessions: SessionStore;
  readonly inbox: InboxStore;
  readonly approvals: ApprovalStore;
  readonly customers: CustomerStore;
  readonly erasure: ErasureStore;
  readonly stats: StatsStore;
  readonly spend: SpendStore;
  readonly pause: PauseStore;
}

/** The staff's side of the desk. */
export interface Staff {
  readonly accounts: Accounts;
  readonly sessions: Sessions;
  /** Closes the conversation's tickets and hands it back, so that a later message is answered afresh. */
  resolve(conversation: string, staff: string): Promise<void>;
  stats(period: Period): Promise<Stats>;
  /** Read afresh each time, so that every replica obeys the switch at once. */
  isModelPaused(): Promise<boolean>;
  pauseModel(staff: string): Promise<void>;
  resumeModel(): Promise<void>;
  /** With `isScrubPending`, the records are gone but their bytes are still in the SQLite file, until a later chore. */
  eraseCustomer(id: string): Promise<Erasure & { isScrubPending: boolean }>;
  eraseConversation(id: string): Promise<void>;
  /** Housekeeping, run every minute. */
  chores(): Promise<void>;
}

/** Retention works in short transactions, and leaves a great backlog to the following minutes. */
const RETENTION = { batch: 100, batchesPerRun: 100, pauseMs: 20 };

export function createStaff({ shop, store: { staff: store }, config, now }: DeskCore): Staff {
  async function applyRetention(): Promise<void> {
    if (config.retention_days === undefined) return;
    const since = now() - config.retention_days * DAY_MS;
    for (let batch = 0; batch < RETENTION.batchesPerRun; batch++) {
      if ((await store.erasure.eraseQuiet(since, RETENTION.batch)) < RETENTION.batch) return;
      await sleep(RETENTION.pauseMs);
    }
  }

  /** An erasure stands even if this fails. The chores then try again, and report the cause. */
  function tryToScrub(): Promise<boolean> {
    return store.erasure.scrub().then(
      () => true,
      () => false,
    );
  }

  return {
    accounts: new Accounts(store.accounts, now),
    sessions: new Sessions(store, now),
    stats: (period) => statsOf(store.stats, period, now()),

    async resolve(conversation, staff) {
      await shop.conversation(conversation).handBack(staff);
      await store.inbox.markResolved(conversation, staff, now());
    },

    isModelPaused: async () => (await store.pause.get()) !== undefined,
    pauseModel: (staff) => store.pause.set({ staff, since: now() }),
    resumeModel: () => store.pause.set(undefined),

    async eraseCustomer(id) {
      const erasure = await store.erasure.eraseCustomer(id);
      if (Object.values(erasure).every((count) => count === 0))
        throw new GuichetError("not_found", "nothing is stored about that customer");
      return { ...erasure, isScrubPending: !(await tryToScrub()) };
    },

    async eraseConversation(id) {
      if (!(await store.erasure.eraseConversation(id)))
        throw new GuichetError("not_found", `there is no conversation ${id}`);
      await tryToScrub();
    },

    async chores() {
      // One that fails must not keep the others from ever running.
      const results = await Promise.allSettled([
        shop.chores(),
        store.sessions.sweep(now()),
        store.stats.compact(),
        store.spend.compact(),
        applyRetention().finally(() => store.erasure.scrub()),
      ]);
      for (const result of results) if (result.status === "rejected") throw result.reason;
    },
  };
}
