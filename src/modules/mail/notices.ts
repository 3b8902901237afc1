// What staff answer or decide is mailed to a customer who has not read it in the chat.

import type { DeskCore } from "../../desk/desk.ts";
import type { Job } from "../../desk/jobs.ts";
import { emailSchema, type Mailer } from "../../desk/mail.ts";
import { PHRASES } from "../../desk/phrases/index.ts";
import { GuichetError, type JournalEvent, type Locale } from "../../runtime/index.ts";

export const NOTICE_JOB = "notice";

export interface ReaderStore {
  /** `told` is the last message that the customer has read or been mailed; `email` is one that a guest left. */
  of(conversation: string): Promise<{ told: number; email: string | null }>;
  /** Never moves back, nor past the end of the conversation. */
  markTold(conversation: string, message: number): Promise<void>;
  setEmail(conversation: string, email: string): Promise<void>;
}

type Notice = { id: number; text: string; staff: string | undefined };

export class Notices {
  readonly #desk: DeskCore;
  readonly #mailer: Mailer | undefined;

  constructor(desk: DeskCore, mailer: Mailer | undefined) {
    this.#desk = desk;
    this.#mailer = mailer;
  }

  get areMailed(): boolean {
    return this.#mailer !== undefined;
  }

  /** A customer's address is the shop's record of it. One that was left as a guest is never trusted with more. */
  async addressFor(conversation: string, customer: string | null): Promise<string | undefined> {
    if (!this.#mailer) return undefined;
    const { store } = this.#desk;
    const holder = customer === null ? await store.readers.of(conversation) : await store.data.customer(customer);
    return emailSchema.safeParse(holder?.email).data;
  }

  /** Nobody checks this address, so it only ever gets what staff choose to write. */
  async leaveAddress(conversation: string, email: string): Promise<void> {
    if (!this.#mailer) throw new GuichetError("forbidden", "answering by e-mail needs GUICHET_SMTP_URL");
    const { user, state } = await this.#desk.shop.conversation(conversation).transcript();
    if (user !== null || state !== "with_human")
      throw new GuichetError("conflict", "only a guest who waits for staff can leave an address");
    await this.#desk.store.readers.setEmail(conversation, email);
  }

  /** One e-mail holds all that is unread, so the jobs of the replies that followed find nothing left to send. */
  async mailUnread({ conversation }: Job): Promise<void> {
    const { store, config } = this.#desk;
    const mailer = this.#mailer;
    if (!mailer || conversation === null) return;

    await store.exclusive(`${conversation} ${NOTICE_JOB}`, async () => {
      const { user, locale, notices } = unreadIn(await store.read(conversation));
      const { told } = await store.readers.of(conversation);
      const unread = notices.filter(({ id }) => id > told);
      const last = unread.at(-1);
      const to = await this.addressFor(conversation, user);
      if (!last || !to) return;

      const { mail } = PHRASES[locale];
      const parts = unread.map(({ text, staff }) => (staff ? mail.staffWrote(staff, text) : text));
      await mailer.send({
        to,
        subject: mail.subject(config.name, unread.some(({ staff }) => staff) ? mail.replySubject : mail.outcomeSubject),
        text: [mail.greeting, ...parts, mail.howToAnswer(config.origins[0])].join("\n\n"),
      });
      await store.readers.markTold(conversation, last.id);
    });
  }
}

/**
 * Staff's replies, and what came of requests that waited for them or for a service, since the customer last wrote.
 * Where the customer has never written, as in a refund that staff started, they expect no outcome: only replies count.
 */
function unreadIn(events: readonly JournalEvent[]): { user: string | null; locale: Locale; notices: Notice[] } {
  const [held, decided] = [new Set<string>(), new Set<string | undefined>()];
  let user: string | null = null;
  let locale: Locale = "en";
  let notices: Notice[] = [];
  const hasWritten = events.some((event) => event.type === "message");
  for (const [id, event] of events.entries()) {
    if (event.type === "opened" || event.type === "signed_in") user = event.user;
    if (event.type === "opened" || event.type === "message") locale = event.locale;
    if (event.type === "message") notices = [];
    if (event.type === "held") held.add(event.proposal);
    if ((event.type === "granted" || event.type === "closed") && held.has(event.proposal)) decided.add(event.proposal);
    if (event.type !== "said") continue;
    const isOutcome = event.notice !== undefined || decided.has(event.proposal);
    if (event.by === "staff" || (isOutcome && hasWritten)) notices.push({ id, text: event.text, staff: event.name });
  }
  return { user, locale, notices };
}
