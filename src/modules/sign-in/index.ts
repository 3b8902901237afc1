// How a guest signs in during a conversation: with the shop's JWT, or with a code by e-mail. And how they sign out.

import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { featureOf } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import { CODE_JOB, describeCode, mailCode, withoutCode } from "./codes.ts";

export const signIn = featureOf({
  name: "sign-in",
  redact: withoutCode,
  jobs: { [CODE_JOB]: described(mailCode, describeCode) },
  periodic: {
    forget_codes: { everyMs: MINUTE_MS, run: forgetOldCodes },
    forget_sessions: { everyMs: HOUR_MS, run: forgetExpired },
  },
  routes: async () => (await import("./routes.ts")).routes,
  erase: {
    conversations: async (tx, ids) => {
      for (const table of ["sign_in_codes", "customer_tokens"] as const)
        await tx.deleteFrom(table).where("conversation_id", "in", ids).execute();
    },
    customer: async (tx, ids) => [
      await tx.deleteFrom("sign_in_codes").where("email", "in", ids).executeTakeFirst(),
      await tx.deleteFrom("customer_sessions").where("customer_id", "in", ids).executeTakeFirst(),
    ],
  },
  guestAddresses: "sign_in_codes",
});

function forgetExpired({ store, now }: Desk) {
  return store.database.write([], async (tx) => {
    for (const table of ["customer_sessions", "customer_tokens"] as const)
      await tx.deleteFrom(table).where("expires_at", "<", now()).execute();
  });
}

/** Requests are kept for a day, since the limits on sending count them. */
function forgetOldCodes({ store, now }: Desk) {
  return store.database.write([], async (tx) => {
    await tx
      .deleteFrom("sign_in_codes")
      .where("asked_at", "<", now() - DAY_MS)
      .execute();
    // One that was asked for before the clock was set back would work, and count against its address, for too long.
    await tx.updateTable("sign_in_codes").set({ asked_at: now() }).where("asked_at", ">", now()).execute();
  });
}
