// Figures are kept by the hour, so that days can start at any zone's midnight.
import { type RawBuilder, sql } from "kysely";
import { DAY_MS, HOUR_MS } from "../base/time.ts";

/** Where midnight falls within an hour, as in India, that hour goes to the day that starts in it. */
export function hourOf(time: number): number {
  return time - (time % HOUR_MS);
}

/** As literals, both numbers are integers to both databases, and so is their quotient. */
export function dayOf(column: string, from: number): RawBuilder<number> {
  return sql`(${sql.ref(column)} - ${sql.lit(from)}) / ${sql.lit(DAY_MS)}`;
}
