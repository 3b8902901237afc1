// What the models have been used for. Tokens are stored and priced when read, so a price given late covers the past.

import type { Database, Sql } from "../../db/database.ts";
import { type Allowance, budget, fractionOf, fractionSpent } from "../../models/budget.ts";
import { type Cost, priceAll } from "../../models/prices.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { sum } from "../../shop/money.ts";
import type { Config } from "../config.ts";
import { daysOf, type Period } from "../period.ts";
import { usageToday } from "./holders.ts";
import { usageByDay } from "./usage.ts";

/** The least that a call is taken to cost while it is under way. Most cost far less. */
const ASSUMED_CALL = { usd: 0.05, tokens: 10_000 };

export interface Spend extends Cost {
  /** Those that called a model. */
  conversations: number;
  /** A day's `usd` is what the models with a known price cost. The others' use is in `unpricedTokens`. */
  days: { date: string; usd: number; tokens: number; unpricedTokens: number }[];
}

export class Spending {
  readonly #db: Sql;
  readonly #config: Pick<Config, "prices" | "budget">;
  readonly #now: () => number;
  /** Asked before each model call. */
  readonly withinBudget: (conversation: { events: readonly JournalEvent[] }) => Promise<boolean>;
  readonly withinConversationBudget: Spending["withinBudget"];

  constructor({ sql: db }: Database, config: Pick<Config, "prices" | "budget">, now: () => number) {
    this.#db = db;
    this.#config = config;
    this.#now = now;
    const { conversation, day } = config.budget;
    this.withinConversationBudget = budget({ conversation, prices: config.prices });
    this.withinBudget = budget({
      conversation,
      day: day && { ...day, usage: () => this.#today() },
      prices: config.prices,
    });
  }

  /** Whether even a new conversation would get no model. With a `share`, whether that much of the day's budget is gone. */
  async isDaySpent(share = 1): Promise<boolean> {
    const {
      budget: { day },
      prices,
    } = this.#config;
    if (!day) return false;
    const part = { usd: day.usd && day.usd * share, tokens: day.tokens && day.tokens * share };
    return !(await budget({ day: { ...part, usage: () => this.#today() }, prices })({ events: [] }));
  }

  /** How much of `day` everyone, this holder and all guests have spent, and what to expect of the holder's next call. */
  async fractionsOf(day: Allowance, holder: string) {
    const { prices } = this.#config;
    const used = await usageToday(this.#db, holder, this.#now());
    const own = await fractionSpent(day, used.own, prices);
    const ownAverage = own / Math.max(sum(used.own.map(({ calls }) => calls)), 1);
    return {
      own,
      all: await fractionSpent(day, used.all, prices),
      guests: await fractionSpent(day, used.guests, prices),
      perCall: Math.max(ownAverage, fractionOf(day, ASSUMED_CALL)),
    };
  }

  /** Read afresh each time, so that every replica counts the calls of the others. */
  #today() {
    const { from, until } = daysOf({ days: 1, utcOffset: 0 }, this.#now());
    return usageByDay(this.#db, from, until);
  }

  async over(period: Period): Promise<Spend> {
    const { prices } = this.#config;
    const { from, until, dates } = daysOf(period, this.#now());
    const usages = await usageByDay(this.#db, from, until);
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
