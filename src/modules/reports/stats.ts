// The figures behind the charts.

import { daysOf, type Period } from "../../desk/period.ts";
import type { Outcome } from "../../desk/staff/inbox.ts";

export const RULE_KINDS = ["refusal", "gate", "approval", "reply_check"] as const;
export type RuleKind = (typeof RULE_KINDS)[number];
export type Metric = "outcome" | "handoff" | RuleKind;

/** A sum over one day, the first of the period being day 0. */
export type DaySum = { day: number; amount: number };

export interface StatsStore {
  tallies(from: number, until: number): Promise<(DaySum & { metric: Metric; label: string })[]>;
  /** In minor units. */
  refunded(from: number, until: number): Promise<DaySum[]>;
  /** Folds fresh tallies into hourly ones. */
  compact(): Promise<void>;
}

export interface Stats {
  /** A conversation counts on the day that it was opened, under the outcome that it has now. */
  days: ({ date: string; refunded: number } & Record<Outcome, number>)[];
  handoffs: { reason: string; count: number }[];
  rules: { kind: RuleKind; rule: string; count: number }[];
}

export async function statsOf(store: StatsStore, period: Period, now: number): Promise<Stats> {
  const { from, until, dates } = daysOf(period, now);
  const tallies = await store.tallies(from, until);
  const refunds = new Map((await store.refunded(from, until)).map(({ day, amount }) => [day, amount]));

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
      const count = (outcome: Outcome) => outcomes.get(`${day} ${outcome}`) ?? 0;
      return {
        date,
        action: count("action"),
        silence: count("silence"),
        handoff: count("handoff"),
        refunded: refunds.get(day) ?? 0,
      };
    }),
    handoffs: totals("handoff")
      .map(([reason, count]) => ({ reason, count }))
      .sort(mostFirst),
    rules: RULE_KINDS.flatMap((kind) => totals(kind).map(([rule, count]) => ({ kind, rule, count }))).sort(mostFirst),
  };
}
