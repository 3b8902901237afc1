// What the models have been used for. Tokens are stored and priced when read, so a price given late covers the past.

import { DAY_MS } from "../../base/time.ts";
import type { Database } from "../../db/database.ts";
import { type Allowance, budget, fractionOf, fractionSpent } from "../../models/budget.ts";
import { type Cost, priceAll } from "../../models/prices.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { sum } from "../../shop/money.ts";
import type { Config } from "../config.ts";
import { daysOf, type Period } from "../period.ts";
import { usageToday } from "./holders.ts";
import { compactUsage, usageByDay } from "./usage.ts";

/** The least that a call is taken to cost while it is under way. Most cost far less. */
const ASSUMED_CALL = { usd: 0.05, tokens: 10_000 };
const MAX_ROWS_TO_ADD_UP = 200;

export interface Spend extends Cost {
  /** Those that called a model. */
  conversations: number;
  /** A day's `usd` is what the models with a known price cost. The others' use is in `unpricedTokens`. */
  days: { date: string; usd: number; tokens: number; unpricedTokens: number }[];
}

export class Spending {
  readonly #database: Database;
  readonly #config: Pick<Config, "prices" | "budget">;
  readonly #now: () => number;
  #isCompacting = false;
  #wasDaySpent = false;
  /** Asked before each model call. */
  readonly withinBudget: (conversation: { events: readonly JournalEvent[] }) => Promise<boolean>;
  readonly withinConversationBudget: Spending["withinBudget"];

  constructor(database: Database, config: Pick<Config, "prices" | "budget">, now: () => number) {
    this.#database = database;
    this.#config = config;
    this.#now = now;
    const { conversation, day } = config.budget;
    this.withinConversationBudget = budget({ conversation, prices: config.prices });
    this.withinBudget = budget({
      conversation,
      day: day && { ...day, usage: async () => (await this.#today()).all },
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
    return !(await budget({ day: { ...part, usage: async () => (await this.#today()).all }, prices })({ events: [] }));
  }

  /** The same for a caller whose model calls are each checked anyway. It reads nothing until one has been refused. */
  async isDayKnownSpent(): Promise<boolean> {
    this.#wasDaySpent &&= await this.isDaySpent();
    return this.#wasDaySpent;
  }

  /** How much of `day` everyone, this holder and all guests have spent, and what to expect of the holder's next call. */
  async fractionsOf(day: Allowance, holder: string) {
    const { prices } = this.#config;
    const used = await this.#today(holder);
    const all = await fractionSpent(day, used.all, prices);
    this.#wasDaySpent = all >= 1;
    const own = await fractionSpent(day, used.own, prices);
    const ownAverage = own / Math.max(sum(used.own.map(({ calls }) => calls)), 1);
    return {
      own,
      all,
      guests: await fractionSpent(day, used.guests, prices),
      perCall: Math.max(ownAverage, fractionOf(day, ASSUMED_CALL)),
    };
  }

  /** Read afresh each time, so that every replica counts the calls of the others. */
  async #today(holder = "") {
    const now = this.#now();
    const used = await usageToday(this.#database.sql, holder, now);
    // Each call adds a row, so at a high rate every call would add up thousands before the next periodic compaction.
    if (used.rows > MAX_ROWS_TO_ADD_UP && !this.#isCompacting) {
      this.#isCompacting = true;
      // If it fails, the periodic one reports why.
      await compactUsage(this.#database, now, now - DAY_MS).catch(() => {});
      this.#isCompacting = false;
    }
    return used;
  }

  async over(period: Period): Promise<Spend> {
    const { prices } = this.#config;
    const { from, until, dates } = daysOf(period, this.#now());
    const usages = await usageByDay(this.#database.sql, from, until);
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
