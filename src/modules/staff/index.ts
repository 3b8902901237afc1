// Staff's accounts, and their sessions in the console.

import { MINUTE_MS } from "../../base/time.ts";
import { ok, warning } from "../../desk/check.ts";
import { featureOf } from "../../desk/feature.ts";
import { listAccounts } from "./accounts.ts";
import { forgetExpiredSessions } from "./sessions.ts";

export const staff = featureOf(
  {
    name: "staff",
    periodic: { forget_sessions: { everyMs: MINUTE_MS, run: forgetExpiredSessions } },
    routes: async () => (await import("./routes.ts")).routes,
  },
  async ({ store, hasDatabase }) => {
    if (!hasDatabase) return undefined;
    const { length } = await listAccounts(store.database);
    if (length === 0) return warning("nobody can use the console", "Run: guichet init");
    return ok(length === 1 ? "1 account" : `${length} accounts`);
  },
);
