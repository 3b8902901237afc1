// Tickets from a CSV, with a row for each ticket or for each message.
import { Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { cutTo } from "../../../base/cut.ts";
import { decodeText } from "../../../base/decode.ts";
import { iso } from "../../../base/time.ts";
import { MAIL } from "../../../desk/channels/channel.ts";
import { emailSchema } from "../../../desk/mail.ts";
import { withoutMarkup } from "../../../import/formats/html.ts";
import { readDate } from "../../../import/table/dates.ts";
import { fold, mend, oneLine, tidy } from "../../../import/text.ts";
import type { ColumnQuestion } from "../json.ts";
import { MAX_LINE_CHARS, MAX_ROWS } from "../limits.ts";
import type { Cause } from "../refusals.ts";
import { CSV_OPTIONS, columnsOf, type Header, hasText, headerOf, messageColumnOf } from "./csv-header.ts";
import { byDate, latest, Omissions, type PastTicket, type Source } from "./source.ts";

const CHUNK_BYTES = 64 * 1024;
const SAMPLE_CHARS = 120;
const MAX_COLUMNS_OFFERED = 200;
const MAX_DATE_CHARS = 80;
/** What an author's column says of the shop's own message, once folded. */
const FROM_SHOP = /^(?:true|yes|1|vrai|oui|agent|admin|staff|bot|note|internalnote|outgoing|outbound|sortant)$/;

/** The file is read in a thread, which cannot make the server's answer. */
export class CsvRefusal extends Error {
  readonly reason: Cause;

  constructor(reason: Cause, message: string) {
    super(message);
    this.reason = reason;
  }
}

/** `column` is the message's, counted from 1. Without it, a file that leaves a doubt gives a question. */
export async function readCsv(bytes: Buffer, limit: number, column?: number): Promise<Source | ColumnQuestion> {
  const decoded = decodeText(bytes);
  const text = decoded.replaceAll("\0", "");
  // A message may hold a stray NUL. A workbook or an archive is full of them.
  if (decoded.length - text.length > 1 + decoded.length / 1000)
    throw new CsvRefusal(
      "not_text",
      "the file is neither a CSV nor an mbox: save a workbook as CSV, or unpack an archive",
    );
  const header = headerOf(text);
  const message = column === undefined ? messageColumnOf(header) : column - 1;
  if (message === undefined || message >= Math.max(header.titles.length, 1)) return questionOn(header);

  const others = (field: Parameters<typeof columnsOf>[1]) => columnsOf(header, field).filter((at) => at !== message);
  const senders = others("sender");
  const [[subject], [date], [reference], [author]] = [
    others("subject"),
    others("date"),
    others("reference"),
    others("author"),
  ];
  const omissions = new Omissions();
  const found: Dated[] = [];
  for await (const cells of rowsOf(text, header)) {
    const line = (at = -1) => cutTo(MAX_LINE_CHARS, oneLine(tidy(mend(cells[at] ?? "")))) || undefined;
    const words = cells[message] ?? "";
    if (FROM_SHOP.test(fold(line(author) ?? ""))) omissions.add("own");
    else if (words.trim() === "") omissions.add("empty");
    else {
      const sender = senders.map((at) => addressIn(line(at))).find(Boolean);
      const ticket = { message: words, sender, subject: line(subject), reference: line(reference), channel: MAIL };
      found.push({ ticket, dates: readDate(line(date)?.slice(0, MAX_DATE_CHARS) ?? "") });
    }
  }

  // Markup is slow to take off, so that waits until the tickets are chosen.
  const tickets: PastTicket[] = [];
  for (const ticket of latest(firstOfEach(withDates(found), omissions), limit, omissions)) {
    const words = withoutMarkup(tidy(mend(ticket.message)));
    if (words) tickets.push({ ...ticket, message: words });
    else omissions.add("empty");
  }
  const columns = [message, ...senders, subject, date, reference, author].flatMap(
    (at = -1) => cutTo(SAMPLE_CHARS, header.titles[at] ?? "") || [],
  );
  return { kind: "csv", tickets, reading: { left_out: omissions.list(), columns } };
}

type Dated = { ticket: PastTicket; dates: ReturnType<typeof readDate> };

/** One `25/04` shows how to read every `03/04`. If nothing does, such a date is left out rather than guessed. */
function withDates(found: Dated[]): PastTicket[] {
  const orders = (["dmy", "mdy"] as const).filter((order) => found.every(({ dates }) => !dates || dates[order]));
  return found.map(({ ticket, dates }) => {
    const [time, another] = new Set(orders.map((order) => dates?.[order]));
    return time === undefined || another !== undefined ? ticket : { ...ticket, written_at: iso(time) };
  });
}

function firstOfEach(tickets: PastTicket[], omissions: Omissions): PastTicket[] {
  const firsts = new Map<string | PastTicket, PastTicket>();
  for (const ticket of tickets) {
    const key = ticket.reference ?? ticket;
    const earlier = firsts.get(key);
    if (earlier) omissions.add("follow_up");
    if (!earlier || (ticket.written_at && byDate(ticket, earlier) < 0)) firsts.set(key, ticket);
  }
  return [...firsts.values()];
}

async function* rowsOf(text: string, { separator, rowsAbove, titles }: Header): AsyncIterable<string[]> {
  const parser = Readable.from(chunksOf(Buffer.from(text))).pipe(parse({ ...CSV_OPTIONS, delimiter: separator }));
  let row = 0;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) {
      if (++row > MAX_ROWS + rowsAbove)
        throw new CsvRefusal("too_many", `the file has over ${MAX_ROWS} rows: export a shorter period`);
      const isHeaderAgain = titles.every((title, at) => title === cells[at]?.trim());
      if (row <= rowsAbove || isHeaderAgain || !hasText(cells)) continue;
      if (hasText(cells.slice(titles.length)))
        throw new CsvRefusal(
          "extra_cells",
          `row ${row} has more cells than the header: put its text in quotation marks`,
        );
      yield cells;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new CsvRefusal(
      "open_quote",
      `row ${parser.info.records + 1} has a quotation mark that is not closed properly`,
    );
  }
}

/** So that the parser stops at the first row too many. */
function* chunksOf(bytes: Buffer): Iterable<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

/** In `kim@example.com` or `Kim <kim@example.com>`. */
function addressIn(cell = ""): string | undefined {
  const word = cell.split(/[\s<>()",;:]+/).find((it) => it.includes("@"));
  return word && emailSchema.safeParse(word).data;
}

function questionOn({ titles, samples }: Header): ColumnQuestion {
  const shown = (text = "") => cutTo(SAMPLE_CHARS, oneLine(tidy(text)));
  const columns = titles.slice(0, MAX_COLUMNS_OFFERED).map((title, at) => {
    return { column: at + 1, title: shown(title), sample: shown(samples.find((cells) => cells[at]?.trim())?.[at]) };
  });
  // The message is likely to be among the longest.
  return { choose_from: columns.sort((a, b) => b.sample.length - a.sample.length) };
}
