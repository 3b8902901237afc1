// Real servers, and a client that goes to another when one fails, as it would behind a load balancer.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { vi } from "vitest";
import type { Random } from "../simulation/random.ts";
import { serveProcess } from "../support/process.ts";

/** A request that no replica has answered by then is stuck. */
const PATIENCE_MS = 180_000;

interface Request {
  token?: string;
  body?: object | string;
  headers?: Record<string, string>;
  /** Where to try first, among those that are up. */
  replica?: number;
}

export class Replicas {
  readonly figures = { kills: 0, cut: 0, unavailable: 0 };
  readonly #up = [];
  readonly #start: () => Promise<unknown>;
  readonly #random: Random;

  constructor(settings: object, folder: string, random: Random) {
    this.#start = async () => this.#up.push(await serveProcess(settings, folder));
    this.#random = random;
  }

  async start(count: number): Promise<void> {
    await Promise.all(Array.from({ length: count }, this.#start));
  }

  /** Resolves once another has taken its place. */
  async killOne(): Promise<void> {
    const [{ child }] = this.#up.splice(this.#random.between(0, this.#up.length - 1), 1);
    child.kill("SIGKILL");
    await once(child, "exit");
    this.figures.kills++;
    await this.#start();
  }

  /** Until one more request has been answered 503. */
  async awaitRefusal(): Promise<void> {
    const before = this.figures.unavailable;
    await vi.waitUntil(() => this.figures.unavailable > before, PATIENCE_MS);
  }

  /** Tries again after a cut connection, a 429 or a 503. Any other failure is the caller's to judge. */
  async request(method: string, path: string, { token, body, headers, replica }: Request = {}) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const request = {
      method,
      signal,
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    };
    for (let turn = replica ?? this.#random.between(0, 5); !signal.aborted; turn++) {
      const { origin, child, logged } = this.#up[turn % this.#up.length];
      const answer = await fetch(origin + path, request)
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (child.exitCode !== null) throw new Error(`a replica ended by itself: ${logged().slice(-2_000)}`);
      if (answer?.status === 500) throw new Error(`${path} got a 500: ${lastError(logged())}`);
      if (answer && answer.status !== 429 && answer.status !== 503)
        return { status: answer.status, json: answer.text === "" ? undefined : JSON.parse(answer.text) };
      if (answer?.status !== 429) this.figures[answer ? "unavailable" : "cut"]++;
      await sleep(answer ? 1_000 : 50);
    }
    throw new Error(`${method} ${path} has had no answer for ${PATIENCE_MS / 1000} s`);
  }

  /** The JSON of a request that has to succeed. */
  async json(method: string, path: string, request?: Request) {
    const { status, json } = await this.request(method, path, request);
    if (status >= 300) throw new Error(`${method} ${path} got ${status}: ${JSON.stringify(json)}`);
    return json;
  }
}

const lastError = (log: string) => log.split("\n").findLast((line) => line.includes('"err"'));
