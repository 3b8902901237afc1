import type { Changes } from "../../db/changes.ts";
import { GuichetError } from "../../runtime/index.ts";

const MAX_PER_CONVERSATION = 5;
const MAX_CONVERSATIONS = 5_000;

/** One listener's place. It starts as changed, and any number of changes between two looks count as one. */
class Watch {
  readonly #onEnd: () => void;
  #news: "changed" | "quiet" | "ended" = "changed";
  #wake = () => {};

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  async next(patienceMs: number): Promise<"changed" | "quiet" | "ended"> {
    if (this.#news === "quiet") {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, patienceMs);
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    const news = this.#news;
    if (news === "changed") this.#news = "quiet";
    return news;
  }

  touch(): void {
    if (this.#news === "quiet") this.#news = "changed";
    this.#wake();
  }

  end(): void {
    if (this.#news === "ended") return;
    this.#news = "ended";
    this.#wake();
    this.#onEnd();
  }
}

/** Who listens to which conversation, behind one subscription to the store. */
export class Watchers {
  readonly #changes: Changes;
  readonly #watches = new Map<string, Set<Watch>>();
  #unsubscribe = () => {};

  constructor(changes: Changes) {
    this.#changes = changes;
  }

  watch(conversation: string, signal: AbortSignal): Watch {
    const watches = this.#watches.get(conversation) ?? new Set();
    if (watches.size >= MAX_PER_CONVERSATION)
      throw new GuichetError("rate_limited", `a conversation has at most ${MAX_PER_CONVERSATION} live feeds`);
    if (watches.size === 0 && this.#watches.size >= MAX_CONVERSATIONS)
      throw new GuichetError("busy", `this server already follows ${MAX_CONVERSATIONS} conversations`);

    if (this.#watches.size === 0) {
      this.#unsubscribe = this.#changes.subscribe((id) => {
        const touched = id === null ? this.#watches.values() : [this.#watches.get(id) ?? []];
        for (const watches of touched) for (const watch of watches) watch.touch();
      });
    }
    const watch = new Watch(() => {
      watches.delete(watch);
      if (watches.size === 0) this.#watches.delete(conversation);
      if (this.#watches.size === 0) this.#unsubscribe();
    });
    this.#watches.set(conversation, watches.add(watch));
    if (signal.aborted) watch.end();
    signal.addEventListener("abort", () => watch.end());
    return watch;
  }
}
