// The workers of `guichet check`. They are processes, since a thread cannot be stopped safely in the middle of a query.
import { type ChildProcess, fork } from "node:child_process";
import type { Workers } from "../../testing/explorer/explore.ts";
import type { JobMoves } from "../../testing/explorer/jobs.ts";
import type { Batch } from "../../testing/explorer/player.ts";
import type { StepSummary } from "../../testing/explorer/summary.ts";
import type { ShopRequest } from "./shop.ts";
import type { Opening, Reply } from "./worker.ts";

const WORKER = new URL("./worker.js", import.meta.url);
/** A step makes much short-lived garbage, and Node's default has it collected too often. */
const HEAP_FLAGS = ["--min-semi-space-size=16", "--max-semi-space-size=16"];

type Assignment = { batch: Batch; resolve(steps: StepSummary[]): void };

export class WorkerPool implements Workers {
  readonly #shop: ShopRequest;
  readonly #size: number;
  /** Each worker that has been started, with the batch that it is playing. */
  readonly #workers = new Map<ChildProcess, Assignment | undefined>();
  #waiting: Assignment[] = [];
  #failure: Error | undefined;
  #onFailure: ((error: Error) => void) | undefined;

  constructor(shop: ShopRequest, size: number) {
    this.#shop = shop;
    this.#size = size;
  }

  /** Workers are started only as batches wait for them, so a short check starts none. */
  async *play(batches: readonly Batch[], jobs: JobMoves): AsyncGenerator<StepSummary[]> {
    const results = batches.map(
      (batch) => new Promise<StepSummary[]>((resolve) => this.#waiting.push({ batch, resolve })),
    );
    while (this.#workers.size < Math.min(this.#size, batches.length)) this.#start(jobs);
    this.#assign();
    try {
      for (let next = results.shift(); next; next = results.shift()) yield await this.#unlessFailed(next);
    } finally {
      // The search may stop early, at its budget or at a broken rule.
      this.#waiting = [];
    }
  }

  close(): void {
    for (const worker of this.#workers.keys()) worker.kill("SIGKILL");
  }

  #start(jobs: JobMoves): void {
    const worker = fork(WORKER, {
      execArgv: [...HEAP_FLAGS, ...process.execArgv],
      serialization: "advanced",
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    this.#workers.set(worker, undefined);
    worker.on("message", (reply: Reply) => {
      if ("error" in reply) return this.#fail(reply.error);
      this.#workers.get(worker)?.resolve(reply.steps);
      this.#workers.set(worker, undefined);
      this.#assign();
    });
    worker.on("error", (error) => this.#fail(error.message));
    worker.on("exit", (code, signal) => this.#fail(signal ? `it was ended by ${signal}` : `it exited with ${code}`));
    worker.send({ shop: this.#shop, jobs } satisfies Opening);
  }

  #assign(): void {
    for (const [worker, current] of this.#workers) {
      const next = current ? undefined : this.#waiting.shift();
      if (!next) continue;
      this.#workers.set(worker, next);
      worker.send(next.batch);
    }
  }

  #fail(cause: string): void {
    this.#failure ??= new Error(`the check has no verdict, because a worker failed: ${cause}`);
    this.#onFailure?.(this.#failure);
  }

  #unlessFailed<T>(result: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#onFailure = reject;
      void result.then(resolve);
    });
  }
}
