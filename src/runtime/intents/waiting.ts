// An action that finds one of its locks held by an intent waits outside any transaction, then starts its checks over.
import { GuichetError, hasCode } from "../errors.ts";
import type { Intent } from "../journal/events.ts";
import { report, type Session } from "../scope.ts";
import { within } from "../timing.ts";
import { isInterrupted, recoverConversation } from "./recovery.ts";

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 250;

/** The codes with which an action is refused when it is `Blocked`. */
export const KEPT_OUT: readonly string[] = ["intent_running", "intent_unknown"];

/** An action's locks were not free in time, so nothing was done. Staff get this error, and anyone else a refusal. */
export class Blocked extends GuichetError {
  /** Whether it takes a person to free them. */
  readonly needsPerson: boolean;

  constructor(unknown: Intent | undefined) {
    super(
      unknown ? "conflict" : "busy",
      unknown
        ? `the outcome of ${unknown.tool} (${unknown.id}) is unknown, and it holds a lock that this needs: settle it first`
        : "another action holds a lock that this needs: try again when it ends",
    );
    this.needsPerson = unknown !== undefined;
  }
}

/** Repeats `transact` while the store answers that an intent holds one of `locks`. Throws `Blocked` when it gives up. */
export async function whenUnlocked<T>(session: Session, locks: string[], transact: () => Promise<T>): Promise<T> {
  const { store, clock, limits } = session.engine;
  const since = clock.now();
  const takenUp = new Set<string>();
  // Pauses are added up too, so that the wait also ends under a clock that stands still.
  let paused = 0;
  const timeLeft = () => limits.lockWaitMs - Math.max(paused, clock.now() - since);

  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await transact();
    } catch (error) {
      if (!hasCode(error, "lock_held")) throw error;
    }
    const holders = await store.intents(locks);
    const unknown = holders.find(({ status }) => status === "unknown");
    if (unknown || timeLeft() <= 0) throw new Blocked(unknown);

    // With no sweep, a crash in one conversation would otherwise keep its user out of all the others.
    for (const holder of holders) {
      const isElsewhere = holder.conversation !== session.journal.id;
      if (!isElsewhere || !isInterrupted(holder, clock.now()) || takenUp.has(holder.id)) continue;
      takenUp.add(holder.id);
      await within(timeLeft(), undefined, () => recoverConversation(session.engine, holder)).catch((error) =>
        report(session, `intent ${holder.id}`, error),
      );
    }
    await clock.sleep(pause);
    paused += pause;
  }
}
