// A PostgreSQL that is frozen, or cut off, closes no connection: it only says nothing. A time limit on statements would
// also cut a long migration or a wait for a lock. So after a silence, the watchdog asks on a connection of its own
// whether the server is there, and only if that too gets no answer does it cut the others.
import { Socket } from "node:net";
import pg from "pg";
import { GuichetError } from "../../runtime/index.ts";

/** Silence is counted in ticks and not by a clock, so that a stall of this process is not blamed on the database. */
const TICK_MS = 1_000;
const ASK_AFTER_TICKS = 2;
const GIVE_UP_AFTER_TICKS = 6;
const ASK_LIMIT_MS = 4_000;

export class Watchdog {
  readonly #settings: pg.ClientConfig;
  /** With the bytes that each had received at the last tick. */
  readonly #sockets = new Map<Socket, number>();
  readonly #timer: NodeJS.Timeout;
  #silentTicks = 0;
  #asking: Socket | undefined;

  constructor(settings: pg.ClientConfig, isAnswerAwaited: () => boolean) {
    this.#settings = settings;
    this.#timer = setInterval(() => this.#tick(isAnswerAwaited()), TICK_MS).unref();
  }

  /** It stays so until the server answers the watchdog. */
  get hasGivenUp(): boolean {
    return this.#silentTicks >= GIVE_UP_AFTER_TICKS;
  }

  /** For pg's `stream` setting. */
  readonly newSocket = (): Socket => {
    const socket = new Socket().once("close", () => this.#sockets.delete(socket));
    this.#sockets.set(socket, 0);
    // The pool opens a connection for each of those who were queueing, as the others are cut.
    if (this.hasGivenUp) setImmediate(() => socket.destroy(noAnswer()));
    return socket;
  };

  stop(): void {
    clearInterval(this.#timer);
    this.#asking?.destroy();
  }

  #tick(isAnswerAwaited: boolean): void {
    const hasHeard = [...this.#sockets].some(([socket, bytes]) => socket.bytesRead > bytes);
    for (const socket of this.#sockets.keys()) this.#sockets.set(socket, socket.bytesRead);
    const isSilent = this.hasGivenUp || (isAnswerAwaited && !hasHeard);
    this.#silentTicks = isSilent ? this.#silentTicks + 1 : 0;
    if (this.hasGivenUp) for (const socket of this.#sockets.keys()) socket.destroy(noAnswer());
    if (this.#silentTicks >= ASK_AFTER_TICKS && !this.#asking) void this.#ask();
  }

  async #ask(): Promise<void> {
    const socket = new Socket().unref();
    this.#asking = socket;
    const limit = setTimeout(() => socket.destroy(), ASK_LIMIT_MS).unref();
    const client = new pg.Client({ ...this.#settings, stream: () => socket }).on("error", () => {});
    try {
      await client.connect();
      await client.query("select 1");
      this.#silentTicks = 0;
    } catch (error) {
      // A refusal, such as "too many clients", is an answer too.
      if (error instanceof pg.DatabaseError) this.#silentTicks = 0;
    }
    await client.end();
    clearTimeout(limit);
    this.#asking = undefined;
  }
}

export function noAnswer(): GuichetError {
  const seconds = (GIVE_UP_AFTER_TICKS * TICK_MS) / 1000;
  return new GuichetError("unavailable", `the database has not answered for ${seconds} s: try again shortly`);
}
