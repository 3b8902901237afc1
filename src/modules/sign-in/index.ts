// How a guest signs in during a conversation: with the shop's JWT, or with a code by e-mail.

import { DAY_MS, MINUTE_MS } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { featureOf } from "../../desk/feature.ts";
import { CODE_JOB, mailCode, withoutCode } from "./codes.ts";

export const signIn = featureOf({
  name: "sign-in",
  redact: withoutCode,
  jobs: { [CODE_JOB]: mailCode },
  periodic: { forget_codes: { everyMs: MINUTE_MS, run: forgetOldCodes } },
  routes: async () => (await import("./routes.ts")).routes,
  erase: {
    conversations: (tx, ids) => tx.deleteFrom("sign_in_codes").where("conversation_id", "in", ids).execute(),
    customer: (tx, ids) => tx.deleteFrom("sign_in_codes").where("email", "in", ids).execute(),
  },
  guestAddresses: "sign_in_codes",
});

/** Requests are kept for a day, since the limits on sending count them. */
function forgetOldCodes({ store, now }: Desk) {
  return store.database.write([], (tx) =>
    tx
      .deleteFrom("sign_in_codes")
      .where("asked_at", "<", now() - DAY_MS)
      .execute(),
  );
}
