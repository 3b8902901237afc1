// A guest becomes a customer, by the shop's JWT or by a code sent to their address.
// The code exists in clear only in the e-mail: it is drawn as that leaves, and only a keyed hash is kept.
import { createHmac, randomInt, randomUUID } from "node:crypto";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../base/time.ts";
import { sameSecret } from "../../desk/access.ts";
import type { DeskCore } from "../../desk/desk.ts";
import type { Job, NewJob } from "../../desk/jobs.ts";
import type { Mailer } from "../../desk/mail.ts";
import { PHRASES } from "../../desk/phrases/index.ts";
import { GuichetError, type Locale } from "../../runtime/index.ts";

export interface CodeRequest {
  id: string;
  conversation: string;
  email: string;
  askedAt: number;
  triesLeft: number;
}

export interface SignInStore {
  /** Voids the conversation's earlier codes and queues the job, unless `allows` refuses, given the related requests. */
  request(request: CodeRequest, job: NewJob, allows: (earlier: CodeRequest[]) => boolean): Promise<boolean>;
  /** Whether the conversation has a code, asked for after `since`, that has tries left. */
  isAwaited(conversation: string, since: number): Promise<boolean>;
  find(id: string): Promise<CodeRequest | undefined>;
  /** Undefined unless exactly one customer has this address. */
  customerWith(email: string): Promise<string | undefined>;
  setCode(id: string, code: { customer: string; hash: string }): Promise<void>;
  /** Uses up one try of the conversation's code, if it was asked for after `since` and has any left. */
  spendTry(
    conversation: string,
    since: number,
  ): Promise<{ id: string; customer: string | null; hash: string | null } | undefined>;
  /** False if the code was used already. */
  use(id: string): Promise<boolean>;
  forgetBefore(time: number): Promise<void>;
}

export const CODE_JOB = "sign_in_code";
export const CODE_DIGITS = 6;

const CODE_LIFE_MINUTES = 10;
const TRIES = 5;
const LIKE_A_CODE = /(?<!\d)\d{3} ?\d{3}(?!\d)/g;
const SEND_LIMITS = [
  { per: "conversation", most: 5, withinMs: HOUR_MS },
  { per: "email", most: 5, withinMs: HOUR_MS },
  { per: "email", most: 10, withinMs: DAY_MS },
] as const;

export class SignIn {
  readonly #desk: DeskCore;
  readonly #post: { mailer: Mailer; secret: string } | undefined;

  constructor(desk: DeskCore, { mailer, secret }: { mailer?: Mailer; secret?: string }) {
    this.#desk = desk;
    this.#post = mailer && secret ? { mailer, secret } : undefined;
  }

  get isByMailOffered(): boolean {
    return this.#post !== undefined;
  }

  /** Returns the conversation's new token. */
  async withJwt(conversation: string, jwt: string): Promise<string> {
    const customer = await this.#desk.access.customerOf(jwt);
    const { user } = await this.#desk.shop.conversation(conversation).transcript();
    if (user !== null && user !== customer) throw alreadySignedIn();
    return this.#admit(conversation, customer);
  }

  /** Does the same work whoever has the address: only the job looks it up, so not even the time taken tells. */
  async askCode(conversation: string, email: string): Promise<void> {
    const { store, now } = this.#desk;
    this.#requirePost();
    const locale = await this.#guestLocale(conversation);
    const request = { id: randomUUID(), conversation, email, askedAt: now(), triesLeft: TRIES };
    const job = { id: request.id, kind: CODE_JOB, conversation, payload: locale, dueAt: request.askedAt };
    if (await store.signIn.request(request, job, (earlier) => isWithinLimits(request, earlier))) return;
    throw new GuichetError("rate_limited", "too many codes were asked for: try again later");
  }

  /** Returns the conversation's new token. */
  async withCode(conversation: string, code: string): Promise<string> {
    const { store, now } = this.#desk;
    await this.#guestLocale(conversation);
    const sent = await store.signIn.spendTry(conversation, now() - CODE_LIFE_MINUTES * MINUTE_MS);
    if (!sent) throw new GuichetError("code_expired", "the code has expired or has no tries left: ask for another");
    const fits = sameSecret(sent.hash ?? "", this.#hash(sent.id, code));
    if (fits && sent.customer !== null && (await store.signIn.use(sent.id)))
      return this.#admit(conversation, sent.customer);
    throw new GuichetError("wrong_code", "that is not the code");
  }

  /** Hides a code that is typed in the chat by mistake. Right or wrong makes no difference, or this would test guesses. */
  async withoutCode(conversation: string, text: string): Promise<string> {
    const { store, now } = this.#desk;
    const masked = text.replace(LIKE_A_CODE, "•".repeat(CODE_DIGITS));
    if (masked === text) return text;
    return (await store.signIn.isAwaited(conversation, now() - CODE_LIFE_MINUTES * MINUTE_MS)) ? masked : text;
  }

  async mailCode(job: Job): Promise<void> {
    const { store, config, now } = this.#desk;
    const request = await store.signIn.find(job.id);
    if (!request || request.triesLeft <= 0 || now() >= request.askedAt + CODE_LIFE_MINUTES * MINUTE_MS) return;
    const customer = await store.signIn.customerWith(request.email);
    if (customer === undefined) return;

    const code = String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, "0");
    await store.signIn.setCode(request.id, { customer, hash: this.#hash(request.id, code) });
    const { mail } = PHRASES[job.payload === "fr" ? "fr" : "en"];
    await this.#requirePost().mailer.send({
      to: request.email,
      subject: mail.subject(config.name, mail.codeSubject),
      text: mail.code(code, CODE_LIFE_MINUTES),
    });
  }

  forgetOldCodes(): Promise<void> {
    return this.#desk.store.signIn.forgetBefore(this.#desk.now() - DAY_MS);
  }

  /** The token changes first, so that the guest's never opens a customer's conversation. */
  async #admit(conversation: string, customer: string): Promise<string> {
    const token = await this.#desk.access.issueToken(conversation);
    await this.#desk.shop.conversation(conversation).signIn(customer);
    return token;
  }

  async #guestLocale(conversation: string): Promise<Locale> {
    const { user, locale } = await this.#desk.shop.conversation(conversation).transcript();
    if (user !== null) throw alreadySignedIn();
    return locale;
  }

  #hash(request: string, code: string): string {
    return createHmac("sha256", this.#requirePost().secret).update(`sign-in code ${request} ${code}`).digest("hex");
  }

  #requirePost(): { mailer: Mailer; secret: string } {
    if (this.#post) return this.#post;
    throw new GuichetError("forbidden", "signing in by e-mail needs GUICHET_SMTP_URL and GUICHET_SECRET");
  }
}

function isWithinLimits(request: CodeRequest, earlier: CodeRequest[]): boolean {
  return SEND_LIMITS.every(
    ({ per, most, withinMs }) =>
      earlier.filter((it) => it[per] === request[per] && it.askedAt > request.askedAt - withinMs).length < most,
  );
}

function alreadySignedIn(): GuichetError {
  return new GuichetError("other_user", "this conversation already has its customer");
}
