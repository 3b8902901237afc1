/** How much each holder has at the moment. One that has nothing takes no memory. */
export class Tally {
  readonly #held = new Map<string, number>();

  of(holder: string): number {
    return this.#held.get(holder) ?? 0;
  }

  add(holder: string, change: number): void {
    const held = this.of(holder) + change;
    if (held > 0) this.#held.set(holder, held);
    else this.#held.delete(holder);
  }
}
