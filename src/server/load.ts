// What one server takes on at once. Beyond it, a request is refused straight away.
import { setMaxListeners } from "node:events";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { GuichetError } from "../runtime/index.ts";
import { isUpload } from "./limits.ts";

export const CAPACITY = {
  /** Those that wait for their conversation included. */
  turns: 1_000,
  turnsPerConversation: 50,
  /** Room for staff and health checks is left when every turn is taken. */
  otherRequests: 1_000,
  feeds: 10_000,
  /** For a request's head, then for its body, and for a client that has stopped reading. */
  slowClientMs: 15_000,
};
export type Capacity = typeof CAPACITY;

type Response = HttpBindings["outgoing"];

export class Load {
  readonly capacity: Capacity;
  readonly #turns = new Set<Promise<unknown>>();
  readonly #turnsOf = new Map<string, number>();
  readonly #feeds = new Set<Response>();
  readonly #interruption = new AbortController();
  #requests = 0;
  #isClosed = false;

  constructor(capacity: Partial<Capacity> = {}) {
    this.capacity = { ...CAPACITY, ...capacity };
    // Every turn listens to it.
    setMaxListeners(0, this.#interruption.signal);
  }

  readonly admit: MiddlewareHandler<{ Bindings: HttpBindings }> = (c, next) => {
    const { turns, otherRequests, feeds } = this.capacity;
    const { outgoing } = c.env;
    // It would queue behind the one before it, and Node never says when such a response is dropped.
    if (!outgoing.socket) throw busy("the request before this one on its connection has not been answered");
    this.#cutIfSlow(c.env, isUpload(c));
    this.#refuseIfClosed();
    const wantsEvents = c.req.path.endsWith("/events") || c.req.header("accept")?.includes("text/event-stream");
    if (c.req.method === "GET" && wantsEvents) {
      if (this.#feeds.size >= feeds) throw busy(`this server already holds ${feeds} live feeds`);
      this.#feeds.add(outgoing);
      outgoing.once("close", () => this.#feeds.delete(outgoing));
      return next();
    }
    if (this.#requests >= turns + otherRequests) throw busy("this server has too many requests under way");
    // Counted until both the work and the response are over: a client that hangs up leaves the work running.
    this.#requests++;
    const answered = next();
    const release = () => this.#requests--;
    outgoing.once("close", () => answered.then(release, release));
    return answered;
  };

  /** Counts a turn until it ends, whether or not its client still waits. `signal` fires if the server must stop it. */
  async turn<T>(conversation: string, play: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { turns, turnsPerConversation } = this.capacity;
    const ahead = this.#turnsOf.get(conversation) ?? 0;
    if (ahead >= turnsPerConversation)
      throw new GuichetError("rate_limited", `${ahead} messages already wait on this conversation`);
    if (this.#turns.size >= turns) throw busy(`this server already has ${turns} turns under way`);
    this.#refuseIfClosed();

    const turn = play(this.#interruption.signal);
    this.#turns.add(turn);
    this.#turnsOf.set(conversation, ahead + 1);
    try {
      return await turn;
    } finally {
      this.#turns.delete(turn);
      const left = (this.#turnsOf.get(conversation) ?? 1) - 1;
      if (left > 0) this.#turnsOf.set(conversation, left);
      else this.#turnsOf.delete(conversation);
    }
  }

  /** Admits nothing more, and waits for the turns. A live feed never ends by itself: it is cut, and its client comes back. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const feed of this.#feeds) feed.destroy();
    await Promise.allSettled(this.#turns);
  }

  /** Stops the models and the reads. Each turn still ends with an answer, and a commit is never interrupted. */
  interrupt(): void {
    this.#interruption.abort();
  }

  #refuseIfClosed(): void {
    if (this.#isClosed) throw busy("this server is stopping");
  }

  #cutIfSlow({ incoming, outgoing }: HttpBindings, hasFile: boolean): void {
    const { slowClientMs } = this.capacity;
    // A quiet connection is fine while we are the ones with nothing to send.
    outgoing.setTimeout(slowClientMs, () => outgoing.writableLength > 0 && outgoing.destroy());
    // A file may take as long as Node allows any request, five minutes.
    if (hasFile) return;
    const deadline = setTimeout(() => incoming.complete || incoming.destroy(), slowClientMs).unref();
    outgoing.once("close", () => incoming.complete && clearTimeout(deadline));
  }
}

function busy(why: string): GuichetError {
  return new GuichetError("busy", `${why}: try again`);
}
