import { createHmac, timingSafeEqual } from "node:crypto";
import { GuichetError } from "guichet";
import type { Platform } from "guichet/desk";

/** Reads what the subscriber in Medusa sends. A hint only names a record, so replaying one does no harm. */
export function hintsSignedWith(secret: string): Platform["webhook"] {
  return ({ headers, body }) => {
    const expected = createHmac("sha256", secret).update(body).digest();
    const given = Buffer.from(headers.get("x-signature") ?? "", "hex");
    const isSigned = given.length === expected.length && timingSafeEqual(given, expected);
    if (!isSigned) throw new GuichetError("unauthorized", "the signature is bad");
    return [JSON.parse(body)];
  };
}
