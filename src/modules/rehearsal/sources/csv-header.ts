// Finding a CSV's separator, its header, and the columns that helpdesks and spreadsheets give a ticket.
import { parse } from "csv-parse/sync";
import { HEADER_ROWS } from "../../../import/table/header.ts";
import { fold, mend, tidy } from "../../../import/text.ts";

const HEAD_CHARS = 256 * 1024;
/** The first is in no text. A file of one column is read with it, so that its commas stay in the messages. */
const SEPARATORS = ["\0", ",", ";", "\t", "|"];

export const CSV_OPTIONS = { relax_column_count: true, relax_quotes: true, ltrim: true };

const names = (list: string) => list.split(",").map(fold);

/** The likeliest comes first. */
const NAMES = {
  /** These leave no doubt, even beside another column of text. */
  customerMessage: names(`customer message, first message, initial message, message du client, message client,
    premier message, stripped text, body text, plain body, description text, body html, html body`),
  message: names(`message, messages, message text, message body, message content, body, description, text, content,
    comment, comments, question, ticket description, texte, contenu, corps, corps du message, contenu du message,
    texte du message, commentaire, demande`),
  sender:
    names(`customer email, requester email, contact email, sender email, from email, email du client, email client,
    email du demandeur, email du contact, email, email address, adresse email, adresse mail, courriel, mail, from, sender,
    requester, customer, contact id, expéditeur, de, demandeur, client`),
  subject: names("subject, ticket subject, title, objet, sujet, titre"),
  date: names(`created at, created, created time, created date, created datetime, creation date, date created, date,
    sent at, sent datetime, received, requested, timestamp, date de création, heure de création, créé le, reçu le,
    date de réception, horodateur`),
  reference: names(`ticket id, ticket number, ticket, conversation id, id du ticket, id de ticket, n° de ticket,
    n° ticket, numéro de ticket, numéro du ticket, id`),
  /** In an export with a row for each message, this tells the shop's from the customer's. */
  author: names(`from agent, sent by agent, is agent, sender type, author type, author role, message type, direction,
    envoyé par un agent, type d'expéditeur, sens`),
};
const ALL_NAMES = new Set(Object.values(NAMES).flat());

export interface Header {
  separator: string;
  /** How many rows come before the first ticket. */
  rowsAbove: number;
  /** Empty strings if the file has no header. */
  titles: string[];
  /** The first rows below it. */
  samples: string[][];
}

/** The header is the row that has the most names that we know, under any separator. */
export function headerOf(text: string): Header {
  const options = { ...CSV_OPTIONS, to: HEADER_ROWS, skip_records_with_error: true };
  const candidates = SEPARATORS.flatMap((separator) => {
    const rows = parse(text.slice(0, HEAD_CHARS), { ...options, delimiter: separator });
    const filled = rows.filter(hasText);
    const isEven = filled.every(({ length }) => length === filled[0]?.length);
    return rows.map((cells, index) => {
      const known = cells.some(isValue) ? 0 : cells.filter((cell) => ALL_NAMES.has(fold(mend(cell)))).length;
      // Where no name is known, rows of one width are the only sign of the right separator.
      const width = hasText(cells) && (known > 0 || isEven) ? cells.length : 0;
      return { separator, rows, index, cells, known, width };
    });
  });
  const [best] = candidates.sort((a, b) => b.known - a.known || b.width - a.width);
  if (!best) return { separator: ",", rowsAbove: 0, titles: [], samples: [] };

  const isHeader = best.known > 0 || !best.cells.some((cell) => isValue(cell) || isSentence(cell));
  const rowsAbove = best.index + (isHeader ? 1 : 0);
  const titles = best.cells.map((cell) => (isHeader ? tidy(mend(cell)) : ""));
  return { separator: best.separator, rowsAbove, titles, samples: best.rows.slice(rowsAbove) };
}

/** The positions of the columns that may hold that field, the likeliest first. */
export function columnsOf({ titles }: Header, field: keyof typeof NAMES): number[] {
  const folded = titles.map((title) => fold(title.replace(/\(utc\)$/i, "")));
  return NAMES[field].flatMap((name) => folded.flatMap((title, position) => (title === name ? position : [])));
}

/** Undefined if the owner has to say. */
export function messageColumnOf(header: Header): number | undefined {
  if (header.titles.length <= 1) return 0;
  const [certain] = columnsOf(header, "customerMessage");
  const [likely, another] = columnsOf(header, "message");
  return certain ?? (another === undefined ? likely : undefined);
}

export function hasText(cells: string[]): boolean {
  return cells.some((cell) => /[\p{L}\p{N}]/u.test(cell));
}

/** An address, a number or a date. */
function isValue(cell: string): boolean {
  return cell.includes("@") || /^\d[\d\s/.:-]*$/.test(cell);
}

function isSentence(cell: string): boolean {
  return cell.trim().split(/\s+/).length > 3;
}
