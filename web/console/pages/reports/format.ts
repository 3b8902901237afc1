import { number, percent } from "../../lib/format.ts";
import { t } from "../../words/index.ts";

/** Stands where there is nothing to measure, which is not the same as zero. */
const NONE = "–";

export function share(part: number, whole: number): string {
  return whole === 0 ? NONE : percent(part / whole);
}

/** In its two largest units, as in "3 h 20 min". */
export function span(ms: number | null): string {
  if (ms === null) return NONE;
  const { second, minute, hour, day } = t.reports.times.units;
  const [seconds, minutes, hours] = [Math.round(ms / 1000), Math.round(ms / 60_000), Math.round(ms / 3_600_000)];
  const one = (count: number, unit: string) => `${number(count)}\u00a0${unit}`;
  const two = (count: number, size: number, large: string, small: string) =>
    one(Math.floor(count / size), large) + (count % size === 0 ? "" : ` ${one(count % size, small)}`);
  if (ms < 1000) return `<\u00a0${one(1, second)}`;
  if (seconds < 60) return one(seconds, second);
  if (minutes < 10) return two(seconds, 60, minute, second);
  if (minutes < 60) return one(minutes, minute);
  return hours < 24 ? two(minutes, 60, hour, minute) : two(hours, 24, day, hour);
}
