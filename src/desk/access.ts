// Who is talking: the shop's JWT or a session names a customer, and a conversation's own token opens that conversation alone.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { DAY_MS } from "../base/time.ts";
import { compiled, compiledWrite } from "../db/compiled.ts";
import type { Database } from "../db/database.ts";
import { GuichetError } from "../runtime/index.ts";

/** What a member of staff may do. */
export const ROLES = ["admin", "agent"] as const;
export type Role = (typeof ROLES)[number];

/** As long as a request can wait for staff, and a day to read the outcome. */
const TOKEN_LIFE_MS = 8 * DAY_MS;
/** The widget asks for another JWT whenever it needs one. */
const JWT_LIFE_S = 5 * 60;
/** No JWT starts like this. */
const SESSION_PREFIX = "session_";
/** For each conversation. One more ends the oldest. */
const MAX_ADDED_TOKENS = 10;
const CUSTOMER_ID = /^[^\p{Cc}]{1,200}$/u;

/** Only a server needs it, and every command loads this file. */
const jose = () => import("jose");

const selectTokens = compiled((db, { conversation }: { conversation: string }) =>
  db
    .selectFrom("conversation_tokens")
    .select(["hash", "expires_at as expiresAt"])
    .where("conversation_id", "=", conversation)
    .unionAll(
      db
        .selectFrom("customer_tokens")
        .select(["hash", "expires_at as expiresAt"])
        .where("conversation_id", "=", conversation),
    ),
);

const putToken = compiledWrite(
  (db, { conversation, ...stored }: { conversation: string; hash: string; expires_at: number }) =>
    db
      .insertInto("conversation_tokens")
      .values({ conversation_id: conversation, ...stored })
      .onConflict((conflict) => conflict.column("conversation_id").doUpdateSet(stored)),
);

/** A customer who has shown who they are. `session` is the hash of their session, or null for the shop's JWT. */
export interface Holder {
  customer: string;
  session: string | null;
}

export class Access {
  readonly #database: Database;
  readonly #secret: Uint8Array | undefined;
  readonly #now: () => number;

  constructor(database: Database, secret: string | undefined, now: () => number) {
    this.#database = database;
    this.#secret = secret === undefined ? undefined : new TextEncoder().encode(secret);
    this.#now = now;
  }

  /** The customer that the shop signed this token for. */
  async customerOf(jwt: string): Promise<string> {
    const { jwtVerify } = await jose();
    const checks = { algorithms: ["HS256"], requiredClaims: ["sub", "exp"], currentDate: new Date(this.#now()) };
    const { payload } = await jwtVerify(jwt, this.#key(), checks).catch((cause: Error) => {
      throw unauthorized(`the customer's token is not valid: ${cause.message}`);
    });
    if (typeof payload.sub === "string" && CUSTOMER_ID.test(payload.sub)) return payload.sub;
    throw unauthorized("the token's sub must be the customer's id, as text");
  }

  /** The JWT that the shop would make, for a shop that has proved who its customer is in another way. */
  async issueJwt(customer: string): Promise<string> {
    const { SignJWT } = await jose();
    const claims = { sub: customer, exp: Math.floor(this.#now() / 1000) + JWT_LIFE_S };
    return new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(this.#key());
  }

  #key(): Uint8Array {
    if (!this.#secret) throw unauthorized("customers cannot sign in until GUICHET_SECRET is set");
    return this.#secret;
  }

  /** Who holds this JWT or this session. A conversation's token is neither, so it never leads to another conversation. */
  async holderOf(credential: string): Promise<Holder> {
    if (!credential.startsWith(SESSION_PREFIX)) return { customer: await this.customerOf(credential), session: null };
    const holder = await this.#database.sql
      .selectFrom("customer_sessions")
      .select(["customer_id as customer", "hash as session"])
      .where("hash", "=", sha256(credential))
      .where("expires_at", ">", this.#now())
      .executeTakeFirst();
    if (!holder) throw unauthorized("that session has ended: sign in again");
    return holder;
  }

  /** Stands in for the shop's JWT, in a browser whose owner has proved who they are to Guichet itself. */
  async openSession(customer: string): Promise<{ credential: string; holder: Holder }> {
    const { token: credential, stored } = this.#draw(SESSION_PREFIX);
    await this.#database.write([], (tx) =>
      tx
        .insertInto("customer_sessions")
        .values({ customer_id: customer, ...stored })
        .execute(),
    );
    return { credential, holder: { customer, session: stored.hash } };
  }

  /** The token of whoever opens the conversation. It replaces an earlier one of its kind. */
  async issueToken(conversation: string): Promise<string> {
    const { token, stored } = this.#draw();
    await this.#database.write([], (tx) => putToken(tx, { conversation, ...stored }));
    return token;
  }

  /** A token for one of the customer's browsers, beside those that others hold. It ends with the holder's session. */
  async addToken(conversation: string, { session }: Pick<Holder, "session">): Promise<string> {
    const { token, stored } = this.#draw();
    await this.#database.write([], async (tx) => {
      const all = tx.selectFrom("customer_tokens").select("hash").where("conversation_id", "=", conversation);
      const newest = all.orderBy("expires_at", "desc").limit(MAX_ADDED_TOKENS - 1);
      await tx
        .deleteFrom("customer_tokens")
        .where("conversation_id", "=", conversation)
        .where("hash", "not in", newest)
        .execute();
      await tx
        .insertInto("customer_tokens")
        .values({ conversation_id: conversation, session, ...stored })
        .execute();
    });
    return token;
  }

  /** The answer is the same whether or not the conversation exists. */
  async checkToken(conversation: string, token: string): Promise<void> {
    const hash = sha256(token);
    const tokens = await selectTokens(this.#database.sql, { conversation });
    const fits = tokens.some((stored) => sameSecret(stored.hash, hash) && this.#now() < stored.expiresAt);
    if (!fits) throw unauthorized("that is not this conversation's token, or it has expired");
  }

  /** Without a `token`, it ends all of the conversation's. */
  async endTokens(conversation: string, token?: string): Promise<void> {
    await this.#database.write([], async (tx) => {
      for (const table of ["conversation_tokens", "customer_tokens"] as const) {
        const all = tx.deleteFrom(table).where("conversation_id", "=", conversation);
        await (token === undefined ? all : all.where("hash", "=", sha256(token))).execute();
      }
    });
  }

  /** Also ends every token that was had with it, even if the session itself has expired. */
  async endSession(credential: string): Promise<void> {
    const hash = sha256(credential);
    await this.#database.write([], async (tx) => {
      await tx.deleteFrom("customer_sessions").where("hash", "=", hash).execute();
      await tx.deleteFrom("customer_tokens").where("session", "=", hash).execute();
    });
  }

  #draw(prefix = "") {
    const token = prefix + randomBytes(32).toString("base64url");
    return { token, stored: { hash: sha256(token), expires_at: this.#now() + TOKEN_LIFE_MS } };
  }
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

/** Takes the same time wherever the two differ. */
export function sameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}

export function unauthorized(why: string): GuichetError {
  return new GuichetError("unauthorized", why);
}
