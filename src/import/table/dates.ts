import { DAY_MS } from "../../base/time.ts";
import { fold } from "../text.ts";

export type DateOrder = "dmy" | "mdy";

/** A date's value in milliseconds, for each order of day and month that it could be using. */
type DateReadings = Partial<Record<DateOrder, number>>;

/** Spreadsheets count days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;

const MONTHS = [
  /^jan(uary|v|vier)?$/,
  /^(feb(ruary)?|fev(r|rier)?)$/,
  /^mar(ch|s)?$/,
  /^(apr(il)?|avr(il)?)$/,
  /^ma[yi]$/,
  /^(june?|juin)$/,
  /^(july?|juil(l|let)?)$/,
  /^(aug(ust)?|aout?)$/,
  /^sep(t|tember|tembre)?$/,
  /^oct(ober|obre)?$/,
  /^nov(ember|embre)?$/,
  /^dec(ember|embre)?$/,
];
const WEEKDAY =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:lun|mer|jeu|ven|sam|dim)[a-z]*|mardi|mar(?=\.? \d+ \p{L}))\.?,? /u;
const CLOCK =
  /(?:t|,? (?:at |à |- )?)(\d\d?)(?::| ?h ?)(\d\d)?(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt|ces?t|bst|[ecmp][sd]t)? ?(?:([+-])(\d\d?):?(\d\d)?)?$/;
const ZONE_HOURS: Record<string, number> = {
  ...{ cet: 1, cest: 2, bst: 1 },
  ...{ est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
};

/** Reads ISO dates, `04/03/2026 14:30`, `4 mars 2026`, `March 4th, 2026 2:30 PM`, serial numbers and Unix times. */
export function readDate(cell: string | number): DateReadings | undefined {
  const text = String(cell)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^le |(?<=[+-]\d{4}) \(.*\)$/g, "")
    .replace(WEEKDAY, "")
    .replace(
      /^(20\d{6})t?(\d\d)(\d\d)(\d\d)?z?$/,
      (_, day, hour, minute, second = "00") => `${day} ${hour}:${minute}:${second}`,
    );
  const counted = fromCount(text);
  if (counted !== undefined) return { dmy: counted, mdy: counted };

  const clock = CLOCK.exec(text);
  const time = clock ? timeOfDay(clock) : 0;
  const days = readDay(text.slice(0, clock?.index));
  if (time === undefined || (days.dmy === undefined && days.mdy === undefined)) return undefined;
  const at = (day: number | undefined) => (day === undefined ? undefined : day + time);
  return { dmy: at(days.dmy), mdy: at(days.mdy) };
}

function fromCount(text: string): number | undefined {
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(text)) {
    return Math.round(((Number(text.replace(",", ".")) - SERIAL_OF_1970) * DAY_MS) / 1000) * 1000;
  }
  if (/^\d{9,10}$/.test(text)) return Number(text) * 1000;
  return /^\d{13}$/.test(text) ? Number(text) : undefined;
}

function readDay(text: string): DateReadings {
  const words = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(\d)(?:st|nd|rd|th|er)\b/, "$1")
    .split(/[\s,./-]+/)
    .filter(Boolean);
  const [first = "", second = "", third = ""] = words;
  if (words.length !== 3) return {};
  const certain = (day: number | undefined) => ({ dmy: day, mdy: day });
  if (/^\d{4}$/.test(first)) return certain(midnight(first, second, third));
  if (/^\D/.test(first)) return certain(midnight(third, first, second));
  // Nobody puts the month first between dots.
  if (/^\D/.test(second) || text.includes(".")) return certain(midnight(third, second, first));
  return { dmy: midnight(third, second, first), mdy: midnight(third, first, second) };
}

function midnight(yearText: string, monthText: string, dayText: string): number | undefined {
  if (!/^(19|20)?\d\d$/.test(yearText)) return undefined;
  const year = Number(yearText.padStart(4, "20"));
  const month = /^\d+$/.test(monthText)
    ? Number(monthText) - 1
    : MONTHS.findIndex((name) => name.test(fold(monthText)));
  const date = new Date(Date.UTC(year, month, Number(dayText)));
  return date.getUTCMonth() === month && date.getUTCDate() === Number(dayText) ? date.getTime() : undefined;
}

/** A time without a zone is taken as UTC. */
function timeOfDay(clock: RegExpExecArray): number | undefined {
  const [, hourText, minute = 0, second = 0, fraction = "", half, zone = "", sign, zoneHour = 0, zoneMinute = 0] =
    clock;
  const hour = half ? (Number(hourText) % 12) + (half === "p" ? 12 : 0) : Number(hourText);
  if (Number(hourText) > 23 || Number(minute) > 59 || Number(second) > 59) return undefined;
  const offset = (ZONE_HOURS[zone] ?? 0) * 60 + (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
  const seconds = (hour * 60 + Number(minute) - offset) * 60 + Number(second) + Number(fraction.replace(",", "."));
  return Math.round(seconds * 1000);
}
