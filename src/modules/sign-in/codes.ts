// Signing in by a one-time code, sent to the customer's address.
// The code exists in clear only in the e-mail: it is drawn as that leaves, and only a keyed hash is kept.
import { createHmac, randomInt, randomUUID } from "node:crypto";
import { MINUTE_MS } from "../../base/time.ts";
import { customerWith } from "../../db/customers.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { Job } from "../../db/queue/queue.ts";
import { sameSecret } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import type { JobDescription } from "../../desk/job-handler.ts";
import type { Mailer } from "../../desk/mail.ts";
import { reportShare, type ShareHolder } from "../../desk/shares/reached.ts";
import { GuichetError } from "../../runtime/index.ts";
import { admit, requireGuest } from "./admit.ts";
import { allowanceFor } from "./limits.ts";
import { awaitsCode, findRequest, relatedRequests, replaceRequest, setCode, spendTry, useCode } from "./queries.ts";

export const CODE_JOB = "sign_in_code";
export const CODE_DIGITS = 6;

const CODE_LIFE_MINUTES = 10;
const CODE_LIFE_MS = CODE_LIFE_MINUTES * MINUTE_MS;
const LIKE_A_CODE = /(?<!\d)\d{3} ?\d{3}(?!\d)/g;

/**
 * Does the same work whoever has the e-mail address: only the job looks it up, so not even the time taken tells.
 * `address` is the client's.
 */
export async function askCode(desk: Desk, conversation: string, email: string, address: string): Promise<void> {
  const asker = keyedHash(desk, `asker ${address}`);
  const language = await requireGuest(desk, conversation);
  const request = { id: randomUUID(), conversation, email, asker, askedAt: desk.now() };
  const usedUp = await desk.store.database.write([`code:${conversation}`, `code:${email}`], async (tx) => {
    const allowance = allowanceFor(request, await relatedRequests(tx, request));
    if ("usedUp" in allowance) return allowance.usedUp;
    await replaceRequest(tx, { ...request, triesLeft: allowance.tries });
    await enqueue(tx, { id: request.id, kind: CODE_JOB, conversation, payload: language, dueAt: request.askedAt });
    return undefined;
  });
  if (!usedUp) return;
  const holder: ShareHolder = usedUp === "own" ? { kind: "address", id: address } : { kind: "guests" };
  await reportShare(desk, { share: "sign_in_codes", holder, conversation });
  throw new GuichetError("rate_limited", "too many codes were asked for: try again later");
}

export async function signInWithCode(
  desk: Desk,
  conversation: string,
  code: string,
): Promise<{ token: string; session: string }> {
  const { database } = desk.store;
  await requireGuest(desk, conversation);
  const sent = await database.write([], (tx) => spendTry(tx, conversation, desk.now() - CODE_LIFE_MS));
  if (!sent) throw new GuichetError("code_expired", "the code has expired or has no tries left: ask for another");
  const fits = sameSecret(sent.hash ?? "", hashOf(desk, sent.id, code));
  if (fits && sent.customer !== null && (await database.write([], (tx) => useCode(tx, sent.id)))) {
    const { credential, holder } = await desk.access.openSession(sent.customer);
    return { token: await admit(desk, conversation, holder), session: credential };
  }
  throw new GuichetError("wrong_code", "that is not the code");
}

/** Hides a code that is typed in the chat by mistake. A wrong one is hidden too, or the chat would test guesses. */
export async function withoutCode(
  { text, key }: { text: string; key?: string },
  conversation: string,
  { store, now }: Desk,
): Promise<string> {
  const masked = text.replace(LIKE_A_CODE, "•".repeat(CODE_DIGITS));
  if (masked === text) return text;
  // A retry must read as the first try did, even if a code has been asked for or used since.
  const messages = (await store.read(conversation)).filter((event) => event.type === "message");
  const firstTry = messages.find((message) => message.key === key)?.text;
  if (firstTry === masked || firstTry === text) return firstTry;
  return (await awaitsCode(store.database.sql, conversation, now() - CODE_LIFE_MS)) ? masked : text;
}

export async function mailCode(job: Job, desk: Desk): Promise<void> {
  const { database } = desk.store;
  const request = await findRequest(database.sql, job.id);
  const isLive = request && request.triesLeft > 0 && desk.now() < request.askedAt + CODE_LIFE_MS;
  const customer = isLive ? await customerWith(database.sql, request.email) : undefined;
  if (!isLive || customer === undefined) return;

  const code = String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, "0");
  await database.write([], (tx) => setCode(tx, request.id, { customer, hash: hashOf(desk, request.id, code) }));
  const { mail } = desk.shop.languages.get(String(job.payload)).phrases.desk;
  await requireMail(desk).mailer.send({
    to: request.email,
    subject: mail.subject(desk.config.name, mail.codeSubject),
    text: mail.code(code, CODE_LIFE_MINUTES),
  });
}

export async function describeCode({ id }: Job, { store }: Desk): Promise<JobDescription> {
  return { to: (await findRequest(store.database.sql, id))?.email };
}

function hashOf(desk: Desk, request: string, code: string): string {
  return keyedHash(desk, `sign-in code ${request} ${code}`);
}

function keyedHash(desk: Desk, text: string): string {
  return createHmac("sha256", requireMail(desk).secret).update(text).digest("hex");
}

function requireMail({ mailer, secret }: Desk): { mailer: Mailer; secret: string } {
  if (mailer && secret) return { mailer, secret };
  throw new GuichetError("forbidden", "signing in by e-mail needs GUICHET_SMTP_URL and GUICHET_SECRET");
}
