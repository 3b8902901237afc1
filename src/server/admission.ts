// Customers' requests start a few at a time, so that those under way stay quick. The rest wait briefly, or get 503.
import { setTimeout as sleep, setImmediate as yieldToOthers } from "node:timers/promises";
import { GuichetError } from "../runtime/index.ts";

/** A turn lasts about eight passes of the event loop, so some sixty are then at work. */
const STARTS_PER_PASS = 8;
/** How long a request may wait to start. */
const PATIENCE_MS = 400;
/** This many may wait for longer, since a burst on a server that has just started is no overload. */
const BURST = 100;
/** For this long after a refusal, there is no such allowance. */
const OVERLOAD_MS = 5_000;
const MAX_ACCEPTING_MS = 20;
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
  #queue: Waiting[] = [];
  #isRunning = false;
  #overloadedUntil = 0;
  #hasNewConnection = false;

  constructor(options: Options) {
    this.#options = { now: () => performance.now(), ...options };
  }

  /** Settles as `firstRead` does, unless the request is refused. */
  enter(): Promise<void> {
    return new Promise((start, refuse) => {
      this.#queue.push({ since: this.#options.now(), isInBurst: this.#queue.length < BURST, start, refuse });
      if (!this.#isRunning) void this.#run();
    });
  }

  noteConnection(): void {
    this.#hasNewConnection = true;
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#queue.length > 0) {
      await this.#acceptConnections();
      this.#refuseLate();
      if (this.#options.isDatabaseBehind()) await sleep(PAUSE_FOR_DATABASE_MS);
      else this.#startSome();
    }
    this.#isRunning = false;
  }

  #startSome(): void {
    let firstRead: Promise<void> | undefined;
    for (const { start } of this.#queue.splice(0, STARTS_PER_PASS)) {
      firstRead ??= this.#options.firstRead();
      start(firstRead);
    }
  }

  /** Node accepts one connection in each pass of its event loop. With long passes, the rest would wait unseen. */
  async #acceptConnections(): Promise<void> {
    const { now } = this.#options;
    const deadline = now() + MAX_ACCEPTING_MS;
    do {
      this.#hasNewConnection = false;
      await yieldToOthers();
    } while (this.#hasNewConnection && now() < deadline);
  }

  #refuseLate(): void {
    const now = this.#options.now();
    const isOverloaded = now < this.#overloadedUntil;
    const isLate = ({ since, isInBurst }: Waiting) => now - since > PATIENCE_MS && (isOverloaded || !isInBurst);
    const late = this.#queue.filter(isLate);
    if (late.length === 0) return;
    this.#queue = this.#queue.filter((it) => !isLate(it));
    this.#overloadedUntil = now + OVERLOAD_MS;
    const error = new GuichetError("busy", "this server has more requests than it can answer in time: try again");
    for (const { refuse } of late) refuse(error);
  }
}
