// Staff's accounts, and their sessions in the console.

import { MINUTE_MS } from "../../base/time.ts";
import { ok, warning } from "../../desk/check.ts";
import { featureOf } from "../../desk/feature.ts";
import { listAccounts } from "./accounts.ts";
import { forgetExpiredSessions } from "./sessions.ts";
import { unreadableFactors } from "./stored-factors.ts";

export const staff = featureOf(
  {
    name: "staff",
    periodic: { forget_sessions: { everyMs: MINUTE_MS, run: forgetExpiredSessions } },
    routes: async () => (await import("./routes.ts")).routes,
  },
  async ({ store, hasDatabase, env }) => {
    if (!hasDatabase) return undefined;
    const { length } = await listAccounts(store.database);
    if (length === 0) return warning("nobody can use the console", "Run: guichet init --email you@shop.example");
    const unreadable = await unreadableFactors(store.database.sql, env("GUICHET_SECRET"));
    if (unreadable.length > 0) {
      return warning(
        `GUICHET_SECRET is not the one that sealed the second factor of ${unreadable.join(", ")}`,
        "Put the earlier secret back, or have them sign in with a recovery code and set it up again",
      );
    }
    return ok(length === 1 ? "1 account" : `${length} accounts`);
  },
);
