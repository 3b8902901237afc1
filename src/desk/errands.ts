// Sees each errand through: has its connector carry it, books the report, and tells the customer.
// Each of those steps can be repeated, so after a crash an errand is simply visited again.
import { z } from "zod";
import { DAY_MS, HOUR_MS } from "../base/time.ts";
import { GuichetError, type Store } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import { assigning } from "../shop/errands/assign.ts";
import type { Connector, ErrandFile, Heard, Report } from "../shop/errands/connector.ts";
import { newsOf } from "../shop/errands/news.ts";
import { markErrand, settleErrand } from "../shop/errands/settle.ts";
import type { Shop } from "../shop/index.ts";
import { type Errand, partInFiles } from "../shop/ledger.ts";
import { unlessGone } from "../shop/tasks/index.ts";
import { MONEY_LOCK } from "../shop/tools/kit.ts";
import type { Job } from "./jobs.ts";
import type { DeskStore } from "./store.ts";

export const ERRAND_JOB = "errand";

const visitSchema = z.object({
  errand: z.string(),
  round: z.int(),
  /** Since when the connector has been unable to tell how things stand. */
  blindSince: z.number().nullable(),
});
export type Visit = z.output<typeof visitSchema>;

export interface ErrandStore {
  /** The first visit is scheduled with the entry. This is for those that follow. */
  schedule(visit: Visit, dueAt: number): Promise<void>;
}

export interface ErrandOptions {
  store: DeskStore;
  connectors: readonly Connector[];
  /** Makes the shop, on the store through which its tasks reach the connectors. */
  shopOn(store: Store<ShopData>): Shop;
  now(): number;
  onError(error: unknown, where: { conversation: string; source: string }): void;
}

const FIRST_WAIT_MS = 5_000;
const LONGEST_WAIT_MS = HOUR_MS;
/** Past either of these, a person takes over. */
const MAX_BLIND_MS = DAY_MS;
const MAX_OPEN_MS = 30 * DAY_MS;
/** The customer may have paid at a link, and no person would look. So that takes a month of tries, however far apart. */
const MAX_LINK_ROUNDS = MAX_OPEN_MS / LONGEST_WAIT_MS;
/** Beyond this many, new errands wait for their job. */
const MAX_STARTED = 16;

export class Errands {
  readonly shop: Shop;
  readonly #options: ErrandOptions;
  readonly #store: Store<ShopData>;
  readonly #started = new Set<Promise<unknown>>();

  constructor(options: ErrandOptions) {
    this.#options = options;
    this.#store = assigning(options.store, options.connectors, (id) => this.#start(id));
    this.shop = options.shopOn(this.#store);
  }

  /** Waits for the errands that this process has booked to have had their first try. */
  async idle(): Promise<void> {
    while (this.#started.size > 0) await Promise.all(this.#started);
  }

  async revisit({ payload }: Job): Promise<void> {
    const { errand, round, blindSince } = visitSchema.parse(payload);
    const next = await this.#visit(errand, blindSince, round);
    if (!next) return;
    const dueAt = this.#options.now() + Math.min(FIRST_WAIT_MS * 2 ** round, LONGEST_WAIT_MS);
    await this.#options.store.errands.schedule({ errand, round: round + 1, ...next }, dueAt);
  }

  /** If this throws, the service sends its webhook again. */
  async hear(name: string, webhook: { headers: Headers; body: string }): Promise<void> {
    const { connectors, now } = this.#options;
    const connector = connectors.find((candidate) => candidate.name === name);
    if (!connector?.hear) throw new GuichetError("not_found", "no such service is set up to send webhooks here");
    await this.take(name, await connector.hear(webhook, now()));
  }

  /** Books what a connector has learnt of its errands without being asked. A failure is thrown once all were tried. */
  async take(connector: string, heard: readonly Heard[]): Promise<void> {
    const failures: unknown[] = [];
    for (const news of heard) await this.#takeOne(connector, news).catch((error) => failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  async #takeOne(connector: string, { errand, report }: Heard): Promise<void> {
    if ((await this.#file(errand))?.entry.errand.connector !== connector) return;
    if (report) await settleErrand(this.#store, errand, report, this.#options.now());
    else this.#start(errand);
    await this.#followUp(errand);
  }

  /** Only for speed: the job that was stored with the errand is what makes sure of it. */
  #start(id: string): void {
    if (this.#started.size >= MAX_STARTED) return;
    const visit: Promise<unknown> = this.#visit(id, null)
      .catch((error) => this.#options.onError(error, { conversation: "", source: `errand ${id}` }))
      .finally(() => this.#started.delete(visit));
    this.#started.add(visit);
  }

  /** Returns nothing once the errand needs no further visit. */
  async #visit(id: string, blindSince: number | null, round = 0): Promise<Pick<Visit, "blindSince"> | undefined> {
    const now = this.#options.now();
    const file = await this.#file(id);
    if (file && isWaiting(file)) return { blindSince: null };
    let next: Pick<Visit, "blindSince"> | undefined;
    if (file?.entry.errand.status === "open") {
      const answer = await this.#ask(file, now);
      next = { blindSince: answer.isBlind ? (blindSince ?? now) : null };
      const isLate = now - (next.blindSince ?? now) >= MAX_BLIND_MS || now - file.entry.at >= MAX_OPEN_MS;
      const isOverdue = file.entry.errand.link === undefined ? isLate : round >= MAX_LINK_ROUNDS;
      const report: Report = answer.status === "open" && isOverdue ? { ...answer, status: "unknown" } : answer;
      const hasNews = !answer.isBlind || isOverdue;
      const isBooked = hasNews && (await settleErrand(this.#store, id, report, this.#options.now(), file.entry.errand));
      if (isBooked && report.status !== "open") next = undefined;
    }
    await this.#followUp(id);
    return next;
  }

  async #ask(file: ErrandFile, now: number): Promise<Report & { isBlind?: true }> {
    const { connector: name, conversationId } = file.entry.errand;
    // An earlier attempt may have gone through unanswered, so the outcome is unknown and not failed.
    if (mustNotBePaid(file))
      return { status: "unknown", cause: "stopped, because of refunds in the shop's own records" };
    try {
      const connector = this.#options.connectors.find((candidate) => candidate.name === name);
      if (!connector) throw new GuichetError("bad_setting", `${name} is no longer set up`);
      const mark = (sent: Errand["sent"]) => markErrand(this.#store, file.entry.id, sent, now);
      return await connector.carry(file, now, {
        set: (request = null) => mark({ at: this.#options.now(), request }),
        clear: async () => void (await mark(undefined)),
      });
    } catch (error) {
      this.#options.onError(error, { conversation: conversationId ?? "", source: name });
      return { status: "open", isBlind: true, cause: error instanceof Error ? error.message : String(error) };
    }
  }

  /** Tells the customer, then starts the errands that were waiting for this one. */
  async #followUp(id: string): Promise<void> {
    const file = await this.#file(id);
    if (!file) return;
    await this.#tell(file);
    for (const next of file.entry.state === "done" ? file.order.entries : []) {
      if (next.about === id && next.errand?.status === "open") this.#start(next.id);
    }
  }

  async #tell(file: ErrandFile): Promise<void> {
    const { id, errand } = file.entry;
    const { conversationId } = errand;
    const chat = conversationId === null ? undefined : this.shop.conversation(conversationId);
    const transcript = await chat?.transcript().catch(unlessGone);
    const news = newsOf(file, transcript?.locale ?? "en");
    if (!news) return;
    const { text, step, handOff } = news;
    if (transcript?.messages.some(({ notice }) => notice === `${id} ${step}`)) return;
    const options = { key: `${id} ${step}`, handOff, isStillTrue: () => this.#standsAt(id, step) };
    const wasTold = await chat?.notify(text, options).then(() => true, unlessGone);
    if (!wasTold && handOff && (await this.#openConversation(file))) await this.#followUp(id);
  }

  /** A ticket needs a conversation, and a coordinator's refund has none. An erased customer gets none either. */
  async #openConversation({ entry: { id, customerId: user, errand } }: ErrandFile): Promise<boolean> {
    if (user === null || !(await this.#store.data.customer(user))) return false;
    const chat = await this.shop.open({ user });
    await this.#store.transaction([MONEY_LOCK], async ({ data }) => {
      const entry = (await data.errand(id, this.#options.now()))?.entry;
      // Another visit may have opened one meanwhile, and the ticket belongs in that.
      if (entry?.errand.conversationId === errand.conversationId)
        await data.amend({ ...entry, errand: { ...entry.errand, conversationId: chat.id } }, this.#options.now());
    });
    return true;
  }

  async #standsAt(id: string, step: string): Promise<boolean> {
    const file = await this.#file(id);
    return file !== undefined && newsOf(file, "en")?.step === step;
  }

  #file(id: string): Promise<ErrandFile | undefined> {
    return this.#store.data.errand(id, this.#options.now());
  }
}

/** Once the service has taken a refund, asking after it pays nothing more. */
function mustNotBePaid({ entry, order }: ErrandFile): boolean {
  const isUnsentRefund = entry.errand.task === "pay_refund" && entry.errand.ref === undefined;
  return isUnsentRefund && (order.overRefunded > 0 || partInFiles(order, entry) > 0);
}

function isWaiting({ entry, order }: ErrandFile): boolean {
  return order.entries.some(({ id, state }) => id === entry.about && state === "pending");
}
