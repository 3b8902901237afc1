// A rehearsal's figures. Counts are read from its tickets, so one that is erased leaves them. Its cost stays.
import { sql } from "kysely";
import { DAY_MS, iso } from "../../base/time.ts";
import { type Page, type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import { roundUsd } from "../../desk/cost/json.ts";
import { dollarsCounted, type TrialCost } from "../../desk/cost/trial.ts";
import type { Desk } from "../../desk/desk.ts";
import { parseAmount, sum, toDecimal } from "../../shop/money.ts";
import type { Action, Counts, Outcome, Reading, Rehearsal, Summary } from "./json.ts";
import { keptDays } from "./privacy.ts";
import { type RehearsalRow, requireRehearsal } from "./rehearsals.ts";

/** How far back an estimate looks, in rehearsed tickets or else in days of real conversations. */
const ESTIMATE_FROM = { tickets: 200, days: 30 };

type Tally = { outcome: Outcome | null; count: number };

export function costJson({ usd, tokens, unpriced_tokens: unpriced }: TrialCost): Summary["cost"] {
  return { usd: unpriced > 0 ? null : roundUsd(usd), tokens };
}

/** Newest first. */
export async function listRehearsals(desk: Desk, { limit, after }: Paging): Promise<Page<Summary>> {
  const db = desk.store.database.sql;
  const rows = await db
    .selectFrom("rehearsals")
    .selectAll()
    .where(past("created_at", "desc", after))
    .orderBy("created_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const page = pageOf(rows, limit, (row) => timeKey(row.created_at, row.id));
  const items: Summary[] = [];
  for (const row of page.items) {
    const tallies = await db
      .selectFrom("rehearsal_tickets")
      .select(["outcome", sql<number>`count(*)`.as("count")])
      .where("rehearsal_id", "=", row.id)
      .groupBy("outcome")
      .execute();
    items.push(summaryOf(desk, row, tallies));
  }
  return { items, next: page.next };
}

export async function describeRehearsal(desk: Desk, id: string): Promise<Rehearsal> {
  const db = desk.store.database.sql;
  const row = await requireRehearsal(db, id);
  const stored = await db
    .selectFrom("rehearsal_tickets")
    .select(["outcome", "intent", "played_by", "action", "customer_id"])
    .where("rehearsal_id", "=", id)
    .execute();
  const tickets = stored.map((ticket) => ({ ...ticket, count: 1 }));
  const actions = tickets.flatMap(({ action }): Action[] => (action ? [JSON.parse(action)] : []));
  const summary = summaryOf(desk, row, tickets);
  const reading: Reading = JSON.parse(row.reading);
  const canStart = desk.hasModel && (row.status === "ready" || row.status === "stopped");
  const each = canStart ? await usualTicketCost(desk) : undefined;

  return {
    ...summary,
    ...reading,
    from_customers: tickets.filter((it) => it.customer_id !== null).length,
    model_failures: tickets.filter((it) => it.played_by === "stand_in").length,
    money_back: moneyIn(actions.filter((it) => it.gives_back)),
    actions: grouped(actions, (it) => it.tool).map(([tool, all]) => ({ tool, count: all.length, money: moneyIn(all) })),
    intents: grouped(tickets, (it) => it.intent).map(([intent, all]) => {
      return { intent, tickets: all.length, outcomes: countsOf(all) };
    }),
    has_model: desk.hasModel,
    estimate_usd: each === undefined ? null : roundUsd(each * (summary.tickets - summary.played)),
  };
}

function summaryOf(desk: Desk, row: RehearsalRow, tallies: Tally[]): Summary {
  const { id, source, file_name, author, cap_usd } = row;
  const outcomes = countsOf(tallies);
  // A stop may come while the last ticket is being played.
  const isOver = row.status === "stopped" && tallies.every(({ outcome }) => outcome !== null);
  return {
    ...{ id, source, file_name, author, cap_usd, outcomes },
    status: isOver ? "done" : row.status,
    stopped_by: isOver ? null : row.stopped_by,
    created_at: iso(row.created_at),
    kept_until: iso(row.created_at + keptDays(desk) * DAY_MS),
    uses_model: row.uses_model === 1,
    tickets: sum(tallies.map(({ count }) => count)),
    played: sum(Object.values(outcomes)),
    cost: costJson(row),
  };
}

function countsOf(tallies: Tally[]): Counts {
  const counts = { answered: 0, proposed: 0, needs_approval: 0, handed_off: 0, unanswered: 0 };
  for (const { outcome, count } of tallies) if (outcome) counts[outcome] += count;
  return counts;
}

/** A sum for each currency. */
function moneyIn(actions: Action[]): Rehearsal["money_back"] {
  const amounts = actions.flatMap(({ money }) => money ?? []);
  return grouped(amounts, (it) => it.currency).map(([currency, all]) => {
    return { currency, amount: toDecimal(sum(all.map((it) => parseAmount(it.amount, currency) ?? 0)), currency) };
  });
}

/** The largest group first. Items with no key are left out. */
function grouped<Item>(items: Item[], keyOf: (item: Item) => string | null): [string, Item[]][] {
  const keys = new Set(items.flatMap((item) => keyOf(item) ?? []));
  const groups = [...keys].sort().map((key): [string, Item[]] => [key, items.filter((item) => keyOf(item) === key)]);
  return groups.sort((a, b) => b[1].length - a[1].length);
}

/** In dollars, as the cap counts them. A real conversation has more turns than a ticket, so that figure errs high. */
async function usualTicketCost({ store, spending }: Desk): Promise<number | undefined> {
  const rehearsed = await store.database.sql
    .selectFrom("rehearsal_tickets as tickets")
    .innerJoin("rehearsals", "rehearsals.id", "rehearsal_id")
    .select(["tickets.usd", "tickets.tokens", "tickets.unpriced_tokens"])
    .where("played_by", "=", "model")
    .orderBy("created_at", "desc")
    .limit(ESTIMATE_FROM.tickets)
    .execute();
  if (rehearsed.length > 0) return sum(rehearsed.map(dollarsCounted)) / rehearsed.length;
  const { usd, conversations } = await spending.over({ days: ESTIMATE_FROM.days, utcOffset: 0 });
  return usd && conversations > 0 ? usd / conversations : undefined;
}
