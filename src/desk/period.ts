import { DAY_MS, iso } from "../base/time.ts";

export interface Period {
  /** Ending with today. */
  days: number;
  /** Days start at midnight this many minutes east of UTC. */
  utcOffset: number;
}

export function daysOf({ days, utcOffset }: Period, now: number): { from: number; until: number; dates: string[] } {
  const offset = utcOffset * 60_000;
  const first = (Math.floor((now + offset) / DAY_MS) + 1 - days) * DAY_MS;
  return {
    from: first - offset,
    until: first - offset + days * DAY_MS,
    dates: Array.from({ length: days }, (_, day) => iso(first + day * DAY_MS).slice(0, 10)),
  };
}
