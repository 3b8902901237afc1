// Taking a notice that no tool has acted on. It reads no order, so neither its answer nor its time tells of one.

import { randomUUID } from "node:crypto";
import { DAY_MS, HOUR_MS } from "../../base/time.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { queueAcknowledgement } from "./mail.ts";
import type { Notice } from "./notices.ts";
import { queueTicket } from "./tickets.ts";

/** The same words again within this time are the same notice, as after a double press or from a second tab. */
const REPEAT_MS = HOUR_MS;
/** Past these, a guest's notice is still taken, and is not mailed. Refusing it would let a stranger block it. */
const MAILS_PER_MAILBOX_DAY = 5;
const MAILS_PER_SHOP_HOUR = 200;

type Given = Pick<Notice, "name" | "email" | "order_number" | "items" | "customer_id">;

/** A guest gives an `email`, and a customer who is signed in has a `customer_id` instead. */
export function takeNotice(desk: Desk, given: Given, language: string | undefined): Promise<Notice> {
  const { store, shop } = desk;
  const givenAt = desk.now();

  return store.exclusive(`withdrawal ${sha256(JSON.stringify(given))}`, async () => {
    const earlier = await sameNotice(desk, given, givenAt - REPEAT_MS);
    if (earlier) return earlier;

    const { email: guestAddress } = given;
    const isLimited = guestAddress !== null && !(await mayMail(desk, guestAddress));
    const { id: conversation } = await shop.open({ user: given.customer_id, language });
    const notice: Notice = {
      ...given,
      id: `notice_${randomUUID()}`,
      conversation_id: conversation,
      given_at: givenAt,
      is_verified: given.customer_id === null ? 0 : 1,
      status: "unmatched",
      order_id: null,
      proposal_id: null,
      matched_by: null,
      acknowledged_at: null,
      acknowledgement_failure: isLimited ? "rate_limited" : null,
    };
    await store.database.write([], async (tx) => {
      await tx.insertInto("withdrawals").values(notice).execute();
      if (!isLimited) await queueAcknowledgement(tx, notice);
      await queueTicket(tx, notice, "unmatched", givenAt);
    });
    return notice;
  });
}

/** Staff's replies to a guest go to the address of their notice. */
export async function addressOfNotice(conversation: string, customer: string | null, { mailer, store }: Desk) {
  if (!mailer || customer !== null) return undefined;
  const notices = store.database.sql.selectFrom("withdrawals").select("email");
  return (await notices.where("conversation_id", "=", conversation).executeTakeFirst())?.email ?? undefined;
}

async function sameNotice({ store }: Desk, given: Given, since: number): Promise<Notice | undefined> {
  const recent = await store.database.sql
    .selectFrom("withdrawals")
    .selectAll()
    .where("given_at", ">", since)
    .where("order_number", "=", given.order_number)
    .where((eb) => (given.email === null ? eb("customer_id", "=", given.customer_id) : eb("email", "=", given.email)))
    .execute();
  return recent.find(({ name, email, items }) => name === given.name && email === given.email && items === given.items);
}

async function mayMail({ store: { rates } }: Desk, email: string): Promise<boolean> {
  const toMailbox = await rates.count(sha256(`acknowledgements ${mailboxOf(email)}`), DAY_MS);
  if (toMailbox.requests > MAILS_PER_MAILBOX_DAY) return false;
  return (await rates.count(sha256("acknowledgements"), HOUR_MS)).requests <= MAILS_PER_SHOP_HOUR;
}

/** Many providers deliver a.nn+1@ and ann+2@ to the same person. */
function mailboxOf(email: string): string {
  return email.replace(/\+[^@]*/, "").replaceAll(".", "");
}
