// What the models have been used for. Tokens are stored and priced when read, so a price given late covers the past.
import { budget } from "../../models/budget.ts";
import { type Cost, priceAll, type Usage } from "../../models/prices.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { sum } from "../../shop/money.ts";
import type { Config } from "../config.ts";
import { daysOf, type Period } from "../period.ts";

/** One model on one day, the first of the period being day 0. A conversation counts where it first called a model. */
export type DayUsage = Usage & { day: number; conversations: number };

export interface SpendStore {
  byDay(from: number, until: number): Promise<DayUsage[]>;
  /** Folds the rows of single calls into hourly ones. */
  compact(): Promise<void>;
}

export interface Spend extends Cost {
  /** Those that called a model. */
  conversations: number;
  /** A day's `usd` is what the models with a known price cost. The others' use is in `unpricedTokens`. */
  days: { date: string; usd: number; tokens: number; unpricedTokens: number }[];
}

export class Spending {
  readonly #store: SpendStore;
  readonly #config: Pick<Config, "prices" | "budget">;
  readonly #now: () => number;
  /** Asked before each model call. */
  readonly withinBudget: (conversation: { events: readonly JournalEvent[] }) => Promise<boolean>;

  constructor(store: SpendStore, config: Pick<Config, "prices" | "budget">, now: () => number) {
    this.#store = store;
    this.#config = config;
    this.#now = now;
    const { conversation, day } = config.budget;
    // Read afresh each time, so that every replica counts the calls of the others.
    const usage = () => {
      const { from, until } = daysOf({ days: 1, utcOffset: 0 }, now());
      return store.byDay(from, until);
    };
    this.withinBudget = budget({ conversation, day: day && { ...day, usage }, prices: config.prices });
  }

  /** Whether even a new conversation would get no model. */
  async isDaySpent(): Promise<boolean> {
    return !(await this.withinBudget({ events: [] }));
  }

  async over(period: Period): Promise<Spend> {
    const { prices } = this.#config;
    const { from, until, dates } = daysOf(period, this.#now());
    const usages = await this.#store.byDay(from, until);
    const days = dates.map(async (date, index) => {
      const { models, tokens } = await priceAll(
        usages.filter(({ day }) => day === index),
        prices,
      );
      return {
        date,
        usd: sum(models.map(({ usd }) => usd ?? 0)),
        tokens,
        unpricedTokens: sum(models.map(({ usd, input, output }) => (usd === null ? input + output : 0))),
      };
    });
    return {
      ...(await priceAll(usages, prices)),
      conversations: sum(usages.map(({ conversations }) => conversations)),
      days: await Promise.all(days),
    };
  }
}
