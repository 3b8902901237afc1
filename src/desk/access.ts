// Who is talking: the shop's JWT names a customer, and a conversation's own token opens that conversation alone.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { DAY_MS } from "../base/time.ts";
import { compiled } from "../db/compiled.ts";
import type { Database } from "../db/database.ts";
import { GuichetError } from "../runtime/index.ts";

/** What a member of staff may do. */
export const ROLES = ["admin", "agent"] as const;
export type Role = (typeof ROLES)[number];

/** As long as a request can wait for staff, and a day to read the outcome. */
const TOKEN_LIFE_MS = 8 * DAY_MS;
/** The widget asks for another JWT whenever it needs one. */
const JWT_LIFE_S = 5 * 60;
const CUSTOMER_ID = /^[^\p{Cc}]{1,200}$/u;

/** Only a server needs it, and every command loads this file. */
const jose = () => import("jose");

const selectToken = compiled((db, { conversation }: { conversation: string }) =>
  db
    .selectFrom("conversation_tokens")
    .select(["hash", "expires_at as expiresAt"])
    .where("conversation_id", "=", conversation),
);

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

  /** Any earlier token of the conversation stops working. */
  async issueToken(conversation: string): Promise<string> {
    const token = randomBytes(32).toString("base64url");
    const stored = { hash: sha256(token), expires_at: this.#now() + TOKEN_LIFE_MS };
    await this.#database.write([], (tx) =>
      tx
        .insertInto("conversation_tokens")
        .values({ conversation_id: conversation, ...stored })
        .onConflict((conflict) => conflict.column("conversation_id").doUpdateSet(stored))
        .execute(),
    );
    return token;
  }

  /** The answer is the same whether or not the conversation exists. */
  async checkToken(conversation: string, token: string): Promise<void> {
    const [stored] = await selectToken(this.#database.sql, { conversation });
    const fits = stored && sameSecret(stored.hash, sha256(token)) && this.#now() < stored.expiresAt;
    if (!fits) throw unauthorized("that is not this conversation's token, or it has expired");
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
