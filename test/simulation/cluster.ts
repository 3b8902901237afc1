// Servers that share one database. Faults come in beneath the product: at its connection, and at its `fetch`.
import Sqlite from "better-sqlite3";
import { vi } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { connect, type Database } from "../../src/db/database.ts";
import { migrate } from "../../src/db/migrate.ts";
import type { DeskStore } from "../../src/db/store.ts";
import { deskStoreOn } from "../../src/db/store.ts";
import { createDesk, type Desk } from "../../src/desk/desk.ts";
import type { Module } from "../../src/desk/module.ts";
import { GuichetError } from "../../src/runtime/index.ts";
import { sleep } from "./clock.ts";
import type { Random } from "./random.ts";
import type { Fetch, PaymentService } from "./service.ts";

const SERVERS = 2;
const WRITE_FAULTS = ["rolls back", "commits and reports failure", "dies before", "dies after", "stalls"] as const;
const CALL_FAULTS = ["dies before", "dies after", "stalls"] as const;
/** Longer than a lease and than a job's claim. */
const MAX_STALL_MS = 25_000;
/** What the product may answer while faults go on. Any other error is a finding. */
const EXPECTED_CODES = ["busy", "stale_write", "proposal_closed", "task_failed", "bad_input", "timeout"];

const CLAIMS = { problems: { damaged: { remedies: ["refund", "replace"], photo: false }, max_claims: 2 } };

/** What an owner may have written in guichet.yaml by the time that a server starts again. */
const CHANGED_SETTINGS = {
  "nothing changed": {},
  "refunds off": { actions: { process_refund: false } },
  "orders and cancellations off": { actions: { create_order: false, cancel_order: false } },
  "claims off": { problems: {} },
  "staff approve everything": { refunds: { approve_above: { per_order: 0 } } },
};

export class Injected extends Error {}

export interface ClusterOptions {
  database: Database;
  random: Random;
  service: PaymentService;
  /** The desk's, beside the service's own. */
  modules: Module[];
  count(fault: string): void;
  afterCall(): void;
  onSurprise(error: unknown): void;
  /** For a test to plant a bug. */
  tamper?(store: DeskStore): DeskStore;
}

type Server = { desk: Desk; isDead: boolean; stalledUntil: number };

export async function simulatedDatabase(): Promise<Database> {
  const pragma = vi.spyOn(Sqlite.prototype, "pragma");
  const database = await connect(":memory:");
  const [driver] = pragma.mock.contexts;
  pragma.mockRestore();
  // Leases go by the database's clock.
  driver.function("unixepoch", (_precision) => Date.now() / 1000);
  await migrate(database);
  return database;
}

export class Cluster {
  readonly #options: ClusterOptions;
  readonly #servers: Server[];
  readonly #faults;
  serviceName = "";
  #isFaulty = true;
  #ids = 0;

  constructor(options: ClusterOptions) {
    const { random } = options;
    this.#options = options;
    this.#faults = {
      read: random.faults(["fails"], [0, 0.002, 0.01]),
      write: random.faults(WRITE_FAULTS, [0.01, 0.03, 0.1]),
      call: random.faults(CALL_FAULTS, [0.03, 0.1, 0.3]),
    };
    this.#servers = Array.from({ length: SERVERS }, () => this.#start());
  }

  /** Asks any server. Undefined is an error, or no answer at all. */
  async ask<T>(request: (desk: Desk) => Promise<T>): Promise<{ answer: T } | undefined> {
    const server = this.#options.random.pick(this.#servers);
    try {
      const answer = await request(server.desk);
      return server.isDead ? undefined : { answer };
    } catch (error) {
      this.#judge(error);
    }
  }

  async idle(): Promise<void> {
    for (const { desk } of this.#servers) {
      await desk.outbox.idle();
    }
  }

  /** One server, as in a rolling deployment: the other keeps its own settings. */
  restart(): void {
    this.#kill(this.#options.random.pick(this.#servers));
  }

  recover(): void {
    this.#isFaulty = false;
  }

  #start(settings = {}): Server {
    const { service, tamper } = this.#options;
    const server = { isDead: false, stalledUntil: 0 } as Server;
    const store = deskStoreOn(this.#connection(server));
    const module = service.module((fetch) => this.#network(server, fetch), store);
    this.serviceName = module.name;
    // What a service does to a connector's calls is no surprise.
    const callers = [module.name, ...Object.keys(module.jobs ?? {})];
    server.desk = createDesk({
      store,
      modules: [...this.#options.modules, module],
      settings: {
        config: parseConfig({ ...CLAIMS, ...settings }),
        now: () => Date.now(),
        secret: "a-secret-for-the-simulations-links",
        url: () => "https://help.shop.example",
        newId: (prefix) => `${prefix}_${String(++this.#ids).padStart(4, "0")}`,
        onError: (error, { source }) => callers.includes(source) || this.#judge(error),
        watchStore: tamper,
      },
    });
    return server;
  }

  #connection(server: Server): Database {
    const { database } = this.#options;
    const write = (transact) =>
      this.#step(server, "write", async (fault) => {
        const result = await transact(() => {
          if (fault === "rolls back") throw new Injected(fault);
        });
        if (fault === "commits and reports failure") throw new Injected(fault);
        return result;
      });
    const inTransaction = (locks, work) =>
      write((beforeCommit) => database.write(locks, (tx) => work(tx).finally(beforeCommit)));
    return {
      ...database,
      write: inTransaction,
      writeVolatile: (statement) => inTransaction([], statement),
      sql: database.sql.withPlugin({
        transformQuery: ({ node }) => node,
        transformResult: ({ result }) =>
          this.#step(server, "read", async (fault) => {
            if (fault) throw new Injected(fault);
            return result;
          }),
      }),
    };
  }

  #network(server: Server, fetch: Fetch): Fetch {
    const { random, afterCall } = this.#options;
    return (url, init) =>
      this.#step(server, "call", async () => {
        // The answer may be out of date by the time that it arrives.
        return fetch(url, init).finally(() => {
          afterCall();
          return sleep(random.pick([5, 50, 500, 6_000]));
        });
      });
  }

  /** A dead server's code runs on to its end, but nothing that it does reaches the database or the service. */
  async #step<T>(server: Server, kind: string, work: (fault: string | undefined) => Promise<T>): Promise<T> {
    const { random, count } = this.#options;
    const fault = this.#isFaulty && !server.isDead ? this.#faults[kind]() : undefined;
    if (fault) count(`${kind}: ${fault}`);
    if (fault === "stalls") server.stalledUntil = Date.now() + random.between(1_000, MAX_STALL_MS);
    if (kind !== "read" || random.chance(0.15)) await sleep(random.between(1, 20));
    if (server.stalledUntil > Date.now()) await sleep(server.stalledUntil - Date.now() + random.between(0, 20));
    if (fault === "dies before") this.#kill(server);
    if (server.isDead) throw new Injected("dead");
    try {
      return await work(fault);
    } finally {
      if (fault === "dies after") this.#kill(server);
    }
  }

  #kill(server: Server): void {
    if (server.isDead) return;
    server.isDead = true;
    const { random, count } = this.#options;
    const change = random.chance(0.5) ? random.pick(Object.keys(CHANGED_SETTINGS)) : "nothing changed";
    count(`restart: ${change}`);
    this.#servers[this.#servers.indexOf(server)] = this.#start(CHANGED_SETTINGS[change]);
  }

  #judge(error: unknown): void {
    const isExpected = error instanceof GuichetError ? EXPECTED_CODES.includes(error.code) : error instanceof Injected;
    if (!isExpected) this.#options.onSurprise(error);
  }
}
