// Adds up the facts of the conversations that began in a period.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type Selectable, sql } from "kysely";
import { DAY_MS } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { hourOf } from "../../db/hours.ts";
import type { Tables } from "../../db/schema/index.ts";
import { daysOf, type Period } from "../../desk/period.ts";
import { Figures, MEASURED } from "./figures.ts";

type Column = keyof Tables["conversation_facts"];
type Row<Chosen extends Column> = Pick<Selectable<Tables["conversation_facts"]>, Chosen>;

/** A day at a time, so that a long period keeps no customer waiting. */
export async function* factsByDay<Chosen extends Column>(
  db: Sql,
  columns: readonly Chosen[],
  { from, dates }: ReturnType<typeof daysOf>,
): AsyncIterable<{ date: string; rows: Row<Chosen>[] }> {
  const list = sql.raw(columns.join());
  for (const [day, date] of dates.entries()) {
    const start = hourOf(from) + day * DAY_MS;
    const query = sql<Row<Chosen>>`select ${list} from conversation_facts
      where hour >= ${start} and hour < ${start + DAY_MS} order by hour`;
    yield { date, rows: (await query.execute(db)).rows };
    await yieldToOthers();
  }
}

export async function outcomesOf(db: Sql, period: Period, now: number) {
  const all = new Figures();
  const [days, intents, channels] = [new Groups(), new Groups(), new Groups()];
  for await (const { date, rows } of factsByDay(db, [...MEASURED, "intent", "channel"], daysOf(period, now))) {
    const day = days.named(date);
    for (const row of rows) {
      const groups = [all, day, intents.named(row.intent ?? "other"), channels.named(row.channel ?? "chat")];
      for (const figures of groups) figures.add(row);
    }
  }
  return { all: all.json(), days: days.json(), intents: intents.largestFirst(), channels: channels.largestFirst() };
}

export function countResolved(db: Sql, period: Period, now: number) {
  const { from, until } = daysOf(period, now);
  return db
    .selectFrom("conversation_facts")
    .select(sql<number>`count(*)`.as("resolved"))
    .where("hour", ">=", hourOf(from))
    .where("hour", "<", hourOf(until))
    .where("outcome", "in", ["by_assistant", "with_staff"])
    .executeTakeFirstOrThrow();
}

class Groups {
  readonly #byName = new Map<string, Figures>();

  named(name: string): Figures {
    const figures = this.#byName.get(name) ?? new Figures();
    this.#byName.set(name, figures);
    return figures;
  }

  json() {
    return [...this.#byName].map(([name, figures]) => ({ name, ...figures.json() }));
  }

  largestFirst() {
    return this.json().sort((a, b) => b.conversations - a.conversations || a.name.localeCompare(b.name));
  }
}
