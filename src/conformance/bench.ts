// What one case runs on: a scratch database, the desks that serve it, their clock, and the proxy to the platform.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../base/errors.ts";
import { MINUTE_MS } from "../base/time.ts";
import type { Desk } from "../desk/desk.ts";
import type { SyncRequest } from "../desk/module.ts";
import { GuichetError } from "../runtime/index.ts";
import type { ConformanceHarness } from "./harness.ts";
import { type RunningProxy, startProxy } from "./proxy.ts";
import { openScratchDesk, type ScratchDesk } from "./scratch-desk.ts";
import { Failure } from "./verdict.ts";

/** Resolves to what it tried. */
export type Case = (bench: Bench) => Promise<string>;

const DEFAULT_LAG_MS = 5_000;
/** How long Guichet looks for an effect before it asks staff. The platform's lag has to pass within that. */
const GRACE_MS = 10 * MINUTE_MS;
const POLLS = 10;

export class Bench {
  readonly harness: ConformanceHarness;
  readonly lagMs: number;
  /** The last error or warning that a desk logged, which often explains a failure. */
  lastLogged: string | undefined;
  proxy!: RunningProxy;
  #folder: string | undefined;
  /** The first is the one that customers talk to. */
  readonly #desks: ScratchDesk[] = [];
  #aheadMs = 0;

  constructor(harness: ConformanceHarness) {
    this.harness = harness;
    this.lagMs = harness.lagMs ?? DEFAULT_LAG_MS;
  }

  readonly now = (): number => Date.now() + this.#aheadMs;

  get desk(): Desk {
    return (this.#desks[0] as ScratchDesk).desk;
  }

  async open(): Promise<void> {
    this.#folder = await mkdtemp(join(tmpdir(), "guichet-conformance-"));
    this.proxy = await startProxy(this.harness.url);
    this.#desks.push(await this.#openDesk());
  }

  async close(): Promise<void> {
    await this.proxy?.close();
    for (const { desk, close } of this.#desks) await desk.outbox.idle().then(close);
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  /** A second desk on the same database, with a connector of its own. */
  async otherDesk(): Promise<Desk> {
    this.#desks[1] ??= await this.#openDesk();
    return this.#desks[1].desk;
  }

  /** From now on, nothing that the desk learns can be stored. */
  async killDesk(): Promise<void> {
    await this.#desks[0]?.close();
  }

  async replaceDesk(): Promise<void> {
    this.#desks[0] = await this.#openDesk();
    // Leases go by the real time, and the dead desk's would take some seconds to run out.
    await this.desk.store.database.write([], (tx) => tx.deleteFrom("leases").execute());
  }

  async sync(request: Partial<SyncRequest> = {}): Promise<void> {
    const { desk, proxy } = this;
    const module = desk.modules.find(({ sync }) => sync);
    if (!module?.sync) throw new GuichetError("bad_definition", "what the harness's connect returned has no platform");
    const before = proxy.requests;
    await module.sync(desk, { extent: "changes", onWarning: desk.onWarning, ...request });
    await desk.outbox.idle();
    if (proxy.requests === before)
      throw new GuichetError("bad_definition", "the connector does not use the address that connect was given");
  }

  /** Puts the clock forward to the next job, and runs it. Returns false if there is none. */
  async runNextJob(): Promise<boolean> {
    const waiting = this.desk.store.database.sql.selectFrom("jobs").where("state", "=", "waiting");
    const next = await waiting.select("next_at").orderBy("next_at").limit(1).executeTakeFirst();
    if (!next) return false;
    const step = Math.max(0, next.next_at - this.now());
    await sleep(this.lagMs * Math.min(1, step / GRACE_MS));
    this.#aheadMs += step;
    await this.desk.outbox.drain();
    return true;
  }

  /** Brings the clock back to the platform's, and drops the jobs that are left, so that they disturb no later order. */
  async rewind(): Promise<void> {
    await this.desk.store.database.write([], (tx) => tx.deleteFrom("jobs").execute());
    this.#aheadMs = 0;
  }

  /** Tries a check until it passes, for as long as the platform may lag. */
  async eventually<Result>(check: () => Promise<Result>): Promise<Result> {
    for (let poll = 0; ; poll++) {
      try {
        return await check();
      } catch (error) {
        if (!(error instanceof Failure) || poll === POLLS || this.lagMs === 0) throw error;
        await sleep(this.lagMs / POLLS);
      }
    }
  }

  async #openDesk(): Promise<ScratchDesk> {
    const log = (problem: unknown) => {
      this.lastLogged = messageOf(problem);
    };
    const setup = await this.harness.connect(this.proxy.url);
    return openScratchDesk(join(this.#folder ?? "", "desk.db"), setup, { now: this.now, onError: log, onWarning: log });
  }
}
