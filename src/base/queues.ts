/** Work given the same key runs one at a time, in order of arrival. A failure does not hold up what follows. */
export class Queues {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = this.#tails.get(key)?.then(work) ?? work();
    const forget = () => this.#tails.get(key) === tail && this.#tails.delete(key);
    const tail: Promise<unknown> = result.then(forget, forget);
    this.#tails.set(key, tail);
    return result;
  }
}

/** One such queue, for work that needs no key. */
export function serialQueue(): <T>(work: () => Promise<T>) => Promise<T> {
  const queues = new Queues();
  return (work) => queues.run("", work);
}
