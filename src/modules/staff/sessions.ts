// Signing staff in: a password is traded for a session, and tries are limited.
import { randomBytes } from "node:crypto";
import { sha256, unauthorized } from "../../desk/access.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Account, type AccountStore, type Credentials, normalEmail } from "./accounts.ts";
import { verifyPassword } from "./passwords.ts";

export interface SessionStore {
  /** Does nothing, and returns false, if the account's password is no longer that one. */
  open(session: { hash: string; accountId: string; expiresAt: number }, passwordHash: string): Promise<boolean>;
  accountOf(hash: string, now: number): Promise<Account | undefined>;
  close(hash: string): Promise<void>;
  /** Counts one try, starting afresh if the key's window has passed, and returns the count. */
  countTry(key: string, window: { now: number; until: number }): Promise<number>;
  refundTry(key: string): Promise<void>;
  /** Drops the sessions and the tries whose time has passed. */
  sweep(now: number): Promise<void>;
}

export const SESSION_SECONDS = 7 * 24 * 60 * 60;
const WINDOW_MINUTES = 15;
const TRIES_PER_ACCOUNT = 10;
const TRIES_PER_ADDRESS = 30;

export class Sessions {
  readonly #store: SessionStore;
  readonly #accounts: AccountStore;
  readonly #now: () => number;

  constructor(store: { sessions: SessionStore; accounts: AccountStore }, now: () => number) {
    this.#store = store.sessions;
    this.#accounts = store.accounts;
    this.#now = now;
  }

  /** `address` is the client's. */
  async signIn(email: string, password: string, address: string): Promise<{ token: string; account: Account }> {
    const found = await this.check(email, password, address);
    const token = randomBytes(32).toString("base64url");
    const session = { hash: sha256(token), expiresAt: this.#now() + SESSION_SECONDS * 1000 };
    if (found && (await this.#store.open({ ...session, accountId: found.account.id }, found.passwordHash))) {
      return { token, account: found.account };
    }
    throw unauthorized("the e-mail address or the password is wrong");
  }

  /** An unknown e-mail gets the same answer, limits and delay as a wrong password. */
  async check(typedEmail: string, password: string, address: string): Promise<Credentials | undefined> {
    const email = normalEmail(typedEmail);
    const found = await this.#accounts.withEmail(email);
    // With the hash in the key, resetting the password of an account that is locked out lets its owner in at once.
    const [byAddress, byAccount] = [sha256(`address ${address}`), sha256(`account ${email} ${found?.passwordHash}`)];
    // Counted before the check, so that tries sent together cannot slip past the limit.
    await this.#spendTry(byAddress, TRIES_PER_ADDRESS);
    await this.#spendTry(byAccount, TRIES_PER_ACCOUNT);
    if (!(await verifyPassword(password, found?.passwordHash))) return undefined;
    for (const key of [byAddress, byAccount]) await this.#store.refundTry(key);
    return found;
  }

  accountOf(token: string): Promise<Account | undefined> {
    return this.#store.accountOf(sha256(token), this.#now());
  }

  signOut(token: string): Promise<void> {
    return this.#store.close(sha256(token));
  }

  async #spendTry(key: string, most: number): Promise<void> {
    const now = this.#now();
    if ((await this.#store.countTry(key, { now, until: now + WINDOW_MINUTES * 60_000 })) <= most) return;
    throw new GuichetError("rate_limited", `too many tries: wait up to ${WINDOW_MINUTES} minutes`);
  }
}
