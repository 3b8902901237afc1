import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** One of OWASP's equivalent settings: 16 MiB a hash, so that a burst of sign-ins cannot exhaust memory. */
const COST = { N: 2 ** 14, r: 8, p: 5 };
const KEY_BYTES = 32;

/** The result names its own cost, so that the cost can rise without locking anyone out. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

/** With no hash to compare, it does the same work, so that its time does not tell which accounts exist. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, N, r, p, salt = "", key] = hash?.split("$") ?? [];
  const derived = await derive(password, salt, key ? { N: Number(N), r: Number(r), p: Number(p) } : COST);
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "base64url"));
}

/** For a new account or a reset: 120 bits. */
export function randomPassword(): string {
  return randomBytes(15).toString("base64url");
}

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    // Keyboards differ in how they compose an accent.
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, cost, (error, key) => (error ? reject(error) : resolve(key))),
  );
}
