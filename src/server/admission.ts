// Customers' requests start a few at a time, so that those under way stay quick. The rest wait briefly, or get 503.
import { setTimeout as sleep, setImmediate as yieldToOthers } from "node:timers/promises";
import { GuichetError } from "../runtime/index.ts";

/** A turn lasts about eight passes of the event loop, so some sixty are then at work. */
const STARTS_PER_PASS = 8;
/** How long a request may wait to start. */
const PATIENCE_MS = 150;
/** This many may wait for longer, since a burst on a server that has just started is no overload. */
const BURST = 100;
/** For this long after a refusal, there is no such allowance. */
const OVERLOAD_MS = 5_000;
/** After passes that were spent on accepting connections, the starts of at most this many are made up. */
const MAX_PASSES_MADE_UP = 2;
const PAUSE_FOR_DATABASE_MS = 2;

interface Waiting {
  since: number;
  isInBurst: boolean;
  start(firstRead: Promise<void>): void;
  refuse(error: GuichetError): void;
}

interface Options {
  /** What every request needs first from the database. Those that start together share one call. */
  firstRead(): Promise<void>;
  /** None start while this holds. */
  isDatabaseBehind(): boolean;
  now?(): number;
}

export class Admission {
  readonly #options: Required<Options>;
  /** By address. They take turns, so the one that floods the server is the one that is refused. */
  readonly #queues = new Map<string, Waiting[]>();
  #waiting = 0;
  #isRunning = false;
  #overloadedUntil = 0;
  #hasNewConnection = false;

  constructor(options: Options) {
    this.#options = { now: () => performance.now(), ...options };
  }

  /** Settles as `firstRead` does, unless the request is refused. */
  enter(address: string): Promise<void> {
    return new Promise((start, refuse) => {
      const queue = this.#queues.get(address) ?? [];
      queue.push({ since: this.#options.now(), isInBurst: this.#waiting++ < BURST, start, refuse });
      this.#queues.set(address, queue);
      if (!this.#isRunning) void this.#run();
    });
  }

  noteConnection(): void {
    this.#hasNewConnection = true;
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#waiting > 0) {
      const passes = Math.min(await this.#acceptConnections(), MAX_PASSES_MADE_UP);
      if (this.#options.isDatabaseBehind()) await sleep(PAUSE_FOR_DATABASE_MS);
      else this.#start(passes * STARTS_PER_PASS);
      this.#refuseLate();
    }
    this.#isRunning = false;
  }

  /**
   * Node accepts one connection in each pass of its event loop, so on a busy loop the rest would wait unseen, for
   * seconds. Nothing starts until they are all in. Returns how many passes that took.
   */
  async #acceptConnections(): Promise<number> {
    const { now } = this.#options;
    const deadline = now() + PATIENCE_MS;
    let passes = 0;
    do {
      this.#hasNewConnection = false;
      await yieldToOthers();
      passes++;
    } while (this.#hasNewConnection && now() < deadline);
    return passes;
  }

  #start(most: number): void {
    const firstRead = this.#options.firstRead();
    let starts = 0;
    // An address that is put back comes round again in this same loop, after the others.
    for (const [address, queue] of this.#queues) {
      this.#queues.delete(address);
      queue.shift()?.start(firstRead);
      this.#waiting--;
      if (queue.length > 0) this.#queues.set(address, queue);
      if (++starts === most) return;
    }
  }

  #refuseLate(): void {
    const now = this.#options.now();
    const isOverloaded = now < this.#overloadedUntil;
    const isLate = ({ since, isInBurst }: Waiting) => now - since > PATIENCE_MS && (isOverloaded || !isInBurst);
    const late = [...this.#queues.values()].flatMap((queue) => queue.filter(isLate));
    if (late.length === 0) return;

    for (const [address, queue] of this.#queues) {
      const left = queue.filter((it) => !isLate(it));
      if (left.length > 0) this.#queues.set(address, left);
      else this.#queues.delete(address);
    }
    this.#waiting -= late.length;
    this.#overloadedUntil = now + OVERLOAD_MS;
    const error = new GuichetError("busy", "this server has more requests than it can answer in time: try again");
    for (const { refuse } of late) refuse(error);
  }
}
