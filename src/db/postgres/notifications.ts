import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Channel, Listener } from "../database.ts";

const CHANNELS: readonly Channel[] = ["conversations", "jobs"];
const RECONNECT_MS = 500;
/** A connection that only listens would never notice that the network has dropped it. */
const CHECK_MS = 10_000;

/** LISTEN, on a connection of its own that is opened for the first listener and again whenever it is lost. */
export class Notifications {
  readonly #settings: pg.ClientConfig;
  readonly #listeners = new EventEmitter().setMaxListeners(0);
  readonly #closing = new AbortController();
  #listening: Promise<void> | undefined;

  constructor(settings: pg.ClientConfig) {
    this.#settings = { ...settings, query_timeout: CHECK_MS };
  }

  listen(channel: Channel, listener: Listener): () => void {
    this.#listeners.on(channel, listener);
    this.#listening ??= this.#keepListening();
    return () => void this.#listeners.off(channel, listener);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#listening;
  }

  async #keepListening(): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      await this.#listenUntilLost().catch(() => {});
      await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
    }
  }

  async #listenUntilLost(): Promise<never> {
    const client = new pg.Client(this.#settings);
    const lost = new AbortController();
    const end = () => lost.abort();
    client.on("error", end);
    client.on("notification", ({ channel, payload }) => this.#listeners.emit(channel.replace("guichet_", ""), payload));
    this.#closing.signal.addEventListener("abort", end, { signal: lost.signal });
    try {
      await client.connect();
      await client.query(CHANNELS.map((channel) => `listen guichet_${channel}`).join("; "));
      // PostgreSQL keeps nothing for a listener that is away, so ours are told to look for themselves.
      for (const channel of CHANNELS) this.#listeners.emit(channel, null);
      for (;;) {
        await sleep(CHECK_MS, undefined, { signal: lost.signal });
        await client.query("select 1");
      }
    } finally {
      end();
      await client.end();
    }
  }
}
