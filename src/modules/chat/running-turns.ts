/** The turns under way on this server, so that a customer who asks for a person need not wait for the model. */
export class RunningTurns {
  readonly #stoppers = new Map<string, Set<AbortController>>();

  /** `play` is given a signal that fires with `shutdown`, or when the conversation's turns are stopped. */
  async run<T>(conversation: string, shutdown: AbortSignal, play: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const stopper = new AbortController();
    const stop = () => stopper.abort();
    const stoppers = this.#stoppers.get(conversation) ?? new Set();
    this.#stoppers.set(conversation, stoppers.add(stopper));
    // `AbortSignal.any` would leave a trace of every turn on the server's own signal.
    shutdown.addEventListener("abort", stop);
    try {
      return await play(stopper.signal);
    } finally {
      shutdown.removeEventListener("abort", stop);
      stoppers.delete(stopper);
      if (stoppers.size === 0) this.#stoppers.delete(conversation);
    }
  }

  /** Stops the model and the reads. Each turn still ends with an answer, and a commit is never interrupted. */
  stop(conversation: string): void {
    for (const stopper of this.#stoppers.get(conversation) ?? []) stopper.abort();
  }
}
