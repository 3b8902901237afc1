/**
 * Says what became of a call that failed. After any other error the call may still be running, so Guichet watches for
 * its effect for a while before it asks staff.
 */
export class PlatformError extends Error {
  override readonly name = "PlatformError";
  /**
   * - `not_run`: it surely had no effect, and may work later, as after a 429. It is sent again.
   * - `refused`: it surely had no effect, and waiting will not help. Staff take the task.
   * - `unclear`: it has ended, and may have had an effect. Staff take the task, and are told to look first.
   */
  readonly outcome: "not_run" | "refused" | "unclear";

  constructor(outcome: PlatformError["outcome"], message: string, options?: ErrorOptions) {
    super(message, options);
    this.outcome = outcome;
  }
}

/** @internal */
export function hasOutcome(error: unknown, ...outcomes: PlatformError["outcome"][]): error is PlatformError {
  return error instanceof PlatformError && outcomes.includes(error.outcome);
}
