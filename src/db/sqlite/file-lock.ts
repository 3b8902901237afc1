import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../../base/errors.ts";
import { serialQueue } from "../../base/queues.ts";
import { GuichetError } from "../../runtime/index.ts";

/** After this long without a try, the file may have been free meanwhile. */
const FORGET_AFTER_MS = 1_000;

/** Waits for a file that another process has locked. The driver's own way would block this whole process. */
export class FileLock {
  /** It counts from when the file was found locked, so that a request with several writes waits once. */
  limitMs = 30_000;
  /** Only the first of those who wait keeps trying. */
  readonly #inTurn = serialQueue();
  #locked: { since: number; seenAt: number } | undefined;

  /** In WAL mode only the start of a transaction can find the file locked, so trying again repeats no work. */
  async whenFree<T>(attempt: () => Promise<T>): Promise<T> {
    const done = await this.#tryOnce(attempt);
    return done ? done.result : this.#inTurn(() => this.#keepTrying(attempt));
  }

  async #keepTrying<T>(attempt: () => Promise<T>): Promise<T> {
    for (;;) {
      const done = await this.#tryOnce(attempt);
      if (done) return done.result;
      await sleep(1 + Math.random() * 9);
    }
  }

  /** Undefined if the file is locked, and is still worth waiting for. */
  async #tryOnce<T>(attempt: () => Promise<T>): Promise<{ result: T } | undefined> {
    try {
      const result = await attempt();
      this.#locked = undefined;
      return { result };
    } catch (cause) {
      if (!codeOf(cause).startsWith("SQLITE_BUSY")) throw cause;
      const now = performance.now();
      const since = this.#locked && now - this.#locked.seenAt < FORGET_AFTER_MS ? this.#locked.since : now;
      this.#locked = { since, seenAt: now };
      if (now - since < this.limitMs) return undefined;
      throw new GuichetError("busy", "another process keeps the database locked: try again when it ends", { cause });
    }
  }
}
