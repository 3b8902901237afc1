// The figures behind the charts.

import type { Sql } from "../../db/database.ts";
import type { ConversationOutcome } from "../../desk/events/reactions.ts";
import { daysOf, type Period } from "../../desk/period.ts";
import type { Currency } from "../../shop/money.ts";
import { type Metric, RULE_KINDS, type RuleKind, refundedByDay, talliesByDay } from "./tallies.ts";

export interface Stats {
  /** A conversation counts on the day that it was opened, under the outcome that it has now. */
  days: ({ date: string; refunded: number } & Record<ConversationOutcome, number>)[];
  /** The days count only the shop's own currency. These are the whole period's refunds in each other one. */
  refundedAbroad: { currency: Currency; amount: number }[];
  handoffs: { reason: string; count: number }[];
  rules: { kind: RuleKind; rule: string; count: number }[];
}

export async function statsOf(db: Sql, period: Period, now: number): Promise<Stats> {
  const { from, until, dates } = daysOf(period, now);
  const tallies = await talliesByDay(db, from, until);
  const refunds = new Map<number, number>();
  const abroad = new Map<Currency, number>();
  for (const { day, currency, amount } of await refundedByDay(db, from, until)) {
    if (currency === null) refunds.set(day, amount);
    else abroad.set(currency, amount + (abroad.get(currency) ?? 0));
  }

  const outcomes = new Map(
    tallies.filter(({ metric }) => metric === "outcome").map(({ day, label, amount }) => [`${day} ${label}`, amount]),
  );
  const totals = (wanted: Metric) => {
    const sums = new Map<string, number>();
    for (const { metric, label, amount } of tallies) {
      if (metric === wanted) sums.set(label, (sums.get(label) ?? 0) + amount);
    }
    return [...sums];
  };
  const mostFirst = (a: { count: number }, b: { count: number }) => b.count - a.count;

  return {
    days: dates.map((date, day) => {
      const count = (outcome: ConversationOutcome) => outcomes.get(`${day} ${outcome}`) ?? 0;
      return {
        date,
        action: count("action"),
        silence: count("silence"),
        handoff: count("handoff"),
        refunded: refunds.get(day) ?? 0,
      };
    }),
    refundedAbroad: [...abroad].map(([currency, amount]) => ({ currency, amount })),
    handoffs: totals("handoff")
      .map(([reason, count]) => ({ reason, count }))
      .sort(mostFirst),
    rules: RULE_KINDS.flatMap((kind) => totals(kind).map(([rule, count]) => ({ kind, rule, count }))).sort(mostFirst),
  };
}
