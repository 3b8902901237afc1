// Customers' requests start a few at a time, so that those under way stay quick. The rest wait briefly, or get 503.
import { setImmediate as nextPass } from "node:timers/promises";
import { GuichetError } from "../runtime/index.ts";

/** How long a request may wait to start. */
const PATIENCE_MS = 400;
/** This many may wait for longer, since a burst on a server that has just started is no overload. */
const BURST = 100;
/** For this long after a refusal, there is no such allowance. */
const OVERLOAD_MS = 5_000;
const MAX_ACCEPTING_MS = 20;

interface Waiting {
  since: number;
  isInBurst: boolean;
  start(firstRead: Promise<void>): void;
  refuse(error: GuichetError): void;
}

interface Options {
  perRound: number;
  /** What every request needs first from the database. It queues behind the work under way, and so sets the pace. */
  firstRead(): Promise<void>;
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

  /** Settles as `firstRead` does, which is called once for all the requests of a round. */
  enter(): Promise<void> {
    return new Promise((start, refuse) => {
      this.#queue.push({ since: this.#options.now(), isInBurst: this.#queue.length < BURST, start, refuse });
      if (!this.#isRunning) void this.#runRounds();
    });
  }

  noteConnection(): void {
    this.#hasNewConnection = true;
  }

  async #runRounds(): Promise<void> {
    this.#isRunning = true;
    while (this.#queue.length > 0) {
      await this.#acceptConnections();
      this.#refuseLate();
      const round = this.#queue.splice(0, this.#options.perRound);
      if (round.length === 0) break;
      const firstRead = this.#options.firstRead();
      for (const { start } of round) start(firstRead);
      await firstRead.catch(() => {});
    }
    this.#isRunning = false;
  }

  /** Node accepts one connection in each pass of its event loop. With long passes, the rest would wait unseen. */
  async #acceptConnections(): Promise<void> {
    const { now } = this.#options;
    const deadline = now() + MAX_ACCEPTING_MS;
    do {
      this.#hasNewConnection = false;
      await nextPass();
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
