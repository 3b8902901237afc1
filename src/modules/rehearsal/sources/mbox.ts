// Tickets from a mailbox's export: the first mail of each thread that a customer wrote.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { addressParser, decodeWords } from "postal-mime";
import { iso } from "../../../base/time.ts";
import { channelNamed, type Incoming, MAIL } from "../../../desk/channels/channel.ts";
import { isSetAside } from "../../../desk/channels/inbound.ts";
import type { Desk } from "../../../desk/desk.ts";
import { GuichetError } from "../../../runtime/index.ts";
import type { LeftOut } from "../json.ts";
import { MAX_MAILS } from "../limits.ts";
import { refusal } from "../refusals.ts";
import { byDate, latest, Omissions, type PastTicket, type Source } from "./source.ts";

/** `From `, with a time or with nothing, and then a header. Not every program escapes such a word in a mail's text. */
const SEPARATOR = /^From(?: [^\n]{0,300}\d:\d\d[^\n]{0,100}| -?)?\r?\n(?=[\w-]{1,80}:)/gm;
/** A mail's words come before its files, which are not played. */
const READ_BYTES = 512 * 1024;
const MAX_OWN_ADDRESSES_SHOWN = 5;
/** Gmail writes its labels in the account's language. */
const SENT_LABEL = /^(?:sent|(?:messages )?envoyés?)$/i;
const DISCARDED_LABEL = /^(?:spam|drafts?|brouillons?)$/i;
/** Thunderbird keeps a deleted mail in the file until the folder is compacted, with this bit set. */
const EXPUNGED = 0x8;

interface Mail extends Pick<Incoming, "externalId" | "hold"> {
  ticket: PastTicket;
  references: string[];
  recipient: string | undefined;
  folder: "sent" | "discarded" | undefined;
}

export function isMbox(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, 1024).trimStart().search(SEPARATOR) === 0;
}

export async function readMbox(desk: Desk, bytes: Buffer, limit: number): Promise<Source> {
  const mails = (await mailsIn(desk, bytes)).sort((a, b) => byDate(a.ticket, b.ticket));
  const own = ownAddresses(desk, mails);
  const omissions = new Omissions();
  const tickets: PastTicket[] = [];
  const customersMails = new Set<string | undefined>();
  const threads = new Set<string>();

  for (const mail of mails) {
    const { ticket, externalId, references } = mail;
    const reason = reasonToLeaveOut(mail, own);
    if (reason) {
      omissions.add(reason);
      continue;
    }
    // Many customers may answer one mail of the shop's, and each of them opens a ticket.
    const thread = `${ticket.sender} ${references[0] ?? ticket.message}`;
    if (threads.has(thread) || references.some((id) => customersMails.has(id))) omissions.add("follow_up");
    else tickets.push(ticket);
    threads.add(thread);
    customersMails.add(externalId);
  }
  const chosen = latest(tickets, limit, omissions);
  const reading = { left_out: omissions.list(), own_addresses: [...own].slice(0, MAX_OWN_ADDRESSES_SHOWN) };
  return { kind: "mbox", tickets: chosen, reading };
}

function reasonToLeaveOut({ ticket, folder, hold }: Mail, own: ReadonlySet<string>): LeftOut | undefined {
  if (folder === "discarded") return "discarded";
  if (ticket.sender !== undefined && own.has(ticket.sender)) return "own";
  if (isSetAside(hold ?? null)) return "automatic";
  return ticket.message === "" && !ticket.subject ? "empty" : undefined;
}

/** A desk that is not switched on yet has no address. The mailbox's own is the one to which most new threads went. */
function ownAddresses({ mailer }: Desk, mails: Mail[]): Set<string> {
  const senders = mails.filter(({ folder }) => folder === "sent").map(({ ticket }) => ticket.sender);
  const own = new Set([mailer?.address, ...senders].flatMap((address) => address ?? []));
  const received = new Map<string, number>();
  for (const { recipient, references, ticket } of mails) {
    const isNewThread = references.length === 0 && !own.has(ticket.sender ?? "");
    if (recipient && isNewThread) received.set(recipient, (received.get(recipient) ?? 0) + 1);
  }
  const [commonest] = [...received].sort((a, b) => b[1] - a[1]);
  return commonest ? own.add(commonest[0]) : own;
}

async function mailsIn(desk: Desk, bytes: Buffer): Promise<Mail[]> {
  const read = channelNamed(desk, MAIL)?.read;
  if (!read) throw new GuichetError("bad_input", "this desk cannot read mail");
  // Each byte is one character, so a mail's own encoding is left to its reader.
  const sources = bytes
    .toString("latin1")
    .split(SEPARATOR, MAX_MAILS + 2)
    .slice(1);
  if (sources.length > MAX_MAILS)
    throw refusal("too_many", `the file has over ${MAX_MAILS} mails: export a shorter period`);

  const mails: Mail[] = [];
  for (const whole of sources) {
    const source = whole.slice(0, READ_BYTES).replace(/^>(>*From )/gm, "$1");
    mails.push(mailFrom(await read(Buffer.from(source, "latin1"), desk), source));
    await yieldToOthers();
  }
  return mails;
}

function mailFrom({ address, subject, text, headers, thread, externalId, hold }: Incoming, source: string): Mail {
  const time = Date.parse(headers?.Date ?? "");
  return {
    ticket: {
      sender: address ?? undefined,
      subject: subject || undefined,
      message: text,
      written_at: Number.isNaN(time) ? undefined : iso(time),
      channel: MAIL,
    },
    externalId,
    hold,
    references: thread?.references ?? [],
    recipient: addressParser(headers?.To ?? "", { flatten: true })
      .find((it) => it.address)
      ?.address?.toLowerCase(),
    folder: folderOf(source.split(/\r?\n\r?\n/, 1)[0] ?? ""),
  };
}

function folderOf(head: string): Mail["folder"] {
  const unfolded = Buffer.from(head, "latin1")
    .toString()
    .replace(/\r?\n[ \t]+/g, " ");
  const labels = decodeWords(/^X-Gmail-Labels: (.*)/im.exec(unfolded)?.[1] ?? "").split(",");
  const hasLabel = (pattern: RegExp) => labels.some((label) => pattern.test(label.trim()));
  const status = Number.parseInt(/^X-Mozilla-Status: (\w+)/im.exec(unfolded)?.[1] ?? "0", 16);
  if (hasLabel(DISCARDED_LABEL) || (status & EXPUNGED) !== 0) return "discarded";
  return hasLabel(SENT_LABEL) ? "sent" : undefined;
}
