// A live shop keeps the mirror current by itself: on its webhooks, now and then, and whenever a record is about to matter.
import { z } from "zod";
import type { ErrandOptions, Errands } from "../../desk/errands.ts";
import type { Job, NewJob } from "../../desk/jobs.ts";
import type { DeskStore } from "../../desk/store.ts";
import { GuichetError, type Hook, type Json, type Refusal, refuse } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";
import type { Connector, Heard } from "../../shop/errands/connector.ts";
import type { LedgerEntry, PresentOrder } from "../../shop/ledger.ts";
import { PHRASES } from "../../shop/phrases/index.ts";
import type { Product } from "../../shop/records.ts";

export const REFRESH_JOB = "refresh";

/** A connector to the system that holds the shop's records. Each reading says what it showed of our errands. */
export interface LiveShop extends Connector {
  /** Checks a webhook's signature, throwing "unauthorized" if it is bad, and names the record that it is about. */
  recordIn(webhook: { headers: Headers; body: string }): string | undefined;
  /** The same for a request that the shop passes on for a visitor. Null is a guest. */
  customerIn(query: URLSearchParams, now: number): string | null;
  refresh(record: string): Promise<Heard[]>;
  /** `known` is the order that the mirror has under that number, if any. */
  refreshOrder(customerId: string, typed: string, known: PresentOrder | undefined): Promise<Heard[]>;
  refreshBasket(customerId: string, products: Product[]): Promise<void>;
  /** Reads what has changed since the last time, or goes on where that stopped. */
  catchUp(run: CatchUp & { take(heard: Heard[]): Promise<void> }): Promise<void>;
}

export type SyncProgress = { kind: string; read: number; total: number | null };

export interface CatchUp {
  /** `due` does nothing if any process has caught up lately, or is doing so. `all` reads every record again. */
  extent: "due" | "changes" | "all";
  signal?: AbortSignal;
  onProgress?(progress: SyncProgress): void;
  onWarning?(warning: string): void;
}

export interface LiveStore {
  /** What a connector shares between processes, such as its token and its cursors. Names that hold nothing are left out. */
  recall(names: string[]): Promise<Map<string, Json>>;
  remember(name: string, value: Json): Promise<void>;
  /** Runs `work` in one process at a time, or throws "busy". Its `remember` fails once another has taken over. */
  alone(name: string, patienceMs: number, work: (remember: LiveStore["remember"]) => Promise<void>): Promise<void>;
  entriesOf(orderIds: string[]): Promise<LedgerEntry[]>;
  queue(job: NewJob): Promise<void>;
}

interface LiveOptions extends Pick<ErrandOptions, "now" | "onError"> {
  shop: LiveShop;
  store: DeskStore;
  errands: Pick<Errands, "take">;
}

type Call = Parameters<NonNullable<Hook<ShopData>["before"]>>[0];

/** One change sends several webhooks. Those that name a record within this time make one job. */
const GATHER_MS = 2_000;
const LOOK_EVERY_MS = 60_000;
const MAX_READINGS = 4;

export class Live {
  readonly shop: LiveShop;
  readonly #options: LiveOptions;

  constructor(options: LiveOptions) {
    this.shop = options.shop;
    this.#options = options;
  }

  /** Only the record's name is taken from a webhook, so it does not matter how late or how often that comes. */
  async hear(webhook: { headers: Headers; body: string }): Promise<void> {
    const record = this.shop.recordIn(webhook);
    if (record === undefined) return;
    const dueAt = (Math.floor(this.#options.now() / GATHER_MS) + 1) * GATHER_MS;
    const id = `${REFRESH_JOB} ${record} ${dueAt}`;
    await this.#options.store.live.queue({ id, kind: REFRESH_JOB, conversation: null, payload: record, dueAt });
  }

  async refresh({ payload }: Job): Promise<void> {
    await this.#take(await this.shop.refresh(z.string().parse(payload)));
  }

  catchUp(run: CatchUp): Promise<void> {
    return this.shop.catchUp({ ...run, take: (heard) => this.#take(heard) });
  }

  /** Catches up whenever that is due. Returns how to stop. */
  serve(onWarning: (warning: string) => void): () => Promise<void> {
    const stopping = new AbortController();
    let running: Promise<void> | undefined;
    const look = () => {
      running ??= this.catchUp({ extent: "due", signal: stopping.signal, onWarning })
        .catch((error) => {
          const isBusy = error instanceof GuichetError && error.code === "busy";
          if (!isBusy && !stopping.signal.aborted) this.#report(error);
        })
        .finally(() => {
          running = undefined;
        });
    };
    const timer = setInterval(look, LOOK_EVERY_MS);
    look();
    return async () => {
      clearInterval(timer);
      stopping.abort();
      await running;
    };
  }

  /** No action is proposed on what the shop could not confirm, but a look-up makes do with the mirror. */
  async beforeCall(call: Call): Promise<Refusal | undefined> {
    // The commit stage is left out: it runs inside a transaction.
    if (call.stage !== "propose" && call.stage !== "read") return undefined;
    try {
      await this.#readAfresh(call);
      return undefined;
    } catch (error) {
      this.#report(error);
      return call.stage === "propose" ? refuse("shop_unreachable", PHRASES[call.locale].shopUnreachable) : undefined;
    }
  }

  /** What is read can change what the call touches, as when a product's name turns out to be another's by now. */
  async #readAfresh({ touches, user, data, now }: Call): Promise<void> {
    if (user === null) return;
    const read = new Set<string>();
    for (let readings = 0; readings < MAX_READINGS; readings++) {
      const unread = (await touches()).filter(({ kind, id }) => !read.has(`${kind} ${id}`));
      if (unread.length === 0) return;
      for (const { kind, id } of unread) read.add(`${kind} ${id}`);

      const idsOf = (wanted: string) => unread.filter(({ kind }) => kind === wanted).map(({ id }) => id);
      for (const typed of idsOf("order"))
        await this.#take(await this.shop.refreshOrder(user, typed, await data.orderOf(user, typed, now)));
      const skus = idsOf("product");
      if (skus.length > 0) await this.shop.refreshBasket(user, await data.products(skus));
    }
    throw new Error("the records that this call is about kept changing while they were read");
  }

  #take(heard: Heard[]): Promise<void> {
    return this.#options.errands.take(this.shop.name, heard);
  }

  #report(error: unknown): void {
    this.#options.onError(error, { conversation: "", source: this.shop.name });
  }
}
