// Who is asking in each conversation that has a turn under way on this server. Only such turns count against a share.
import { Tally } from "../../base/tally.ts";

export interface Asker {
  /** The network address. A mail has none. */
  address: string | undefined;
  /** The name under which its model calls are counted, once it has been allowed one. */
  holder?: string;
  /** The shares in which it has a call under way. */
  reserved: readonly string[];
  /** A conversation's requests overlap while they wait for their turn. */
  requests: number;
}

export class Askers {
  readonly #byConversation = new Map<string, Asker>();
  readonly #reservations = new Tally();

  async during<T>(conversation: string, address: string | undefined, work: (asker: Asker) => Promise<T>): Promise<T> {
    const asker = this.of(conversation) ?? { address, reserved: [], requests: 0 };
    this.#byConversation.set(conversation, asker);
    asker.address ??= address;
    asker.requests++;
    try {
      return await work(asker);
    } finally {
      if (--asker.requests === 0) {
        this.reserve(asker, []);
        this.#byConversation.delete(conversation);
      }
    }
  }

  of(conversation: string): Asker | undefined {
    return this.#byConversation.get(conversation);
  }

  /** Replaces what it had reserved before. */
  reserve(asker: Asker, shares: readonly string[]): void {
    for (const share of asker.reserved) this.#reservations.add(share, -1);
    asker.reserved = asker.requests > 0 ? shares : [];
    for (const share of asker.reserved) this.#reservations.add(share, 1);
  }

  callsUnderWay(share: string): number {
    return this.#reservations.of(share);
  }
}
