// The body of a model's answer, between its arrival and its reader. A Node stream does the same for more CPU.

/** Keeps a broken server from filling the memory. A stream of 50,000 tokens, each in its own event, still fits. */
const MAX_BYTES = 16 * 1024 * 1024;

export class Body {
  readonly #hangUp: (reason: Error) => void;
  readonly #unread: Uint8Array[] = [];
  #bytes = 0;
  #isOver = false;
  #failure: { error: Error } | undefined;
  #wakeReader: (() => void) | undefined;

  constructor(hangUp: (reason: Error) => void) {
    this.#hangUp = hangUp;
  }

  add(piece: Uint8Array): void {
    this.#bytes += piece.length;
    if (this.#bytes > MAX_BYTES) this.fail(new RangeError(`the model's answer is over ${MAX_BYTES} bytes`));
    else this.#unread.push(piece);
    this.#wakeReader?.();
  }

  end(): void {
    this.#isOver = true;
    this.#wakeReader?.();
  }

  /** Hangs up, and makes `read` reject. It does nothing once the whole body has arrived. */
  fail(error: Error): void {
    if (this.#isOver) return;
    this.#failure = { error };
    this.end();
    this.#hangUp(error);
  }

  /** Passes `take` the bytes as they arrive, joining those that come together. If `take` throws, it hangs up. */
  async read(take: (bytes: Buffer) => void): Promise<void> {
    try {
      while (!this.#failure) {
        if (this.#unread.length > 0) take(Buffer.concat(this.#unread.splice(0)));
        else if (this.#isOver) return;
        else await this.#change();
      }
      throw this.#failure.error;
    } catch (error) {
      this.fail(error as Error);
      throw error;
    }
  }

  async text(): Promise<string> {
    const pieces: Buffer[] = [];
    await this.read((bytes) => pieces.push(bytes));
    return Buffer.concat(pieces).toString();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wakeReader = resolve;
    });
  }
}
