// Tells consoles when to look again. `change` carries no data and `presence` all of it, so a missed one is no loss.
import { setTimeout as sleep } from "node:timers/promises";
import { streamSSE } from "hono/streaming";
import { sql } from "kysely";
import type { Database } from "../../db/database.ts";
import type { AdminRouter, Router, ServerContext } from "../../server/context.ts";
import { answersText, staffRoute } from "../../server/route.ts";
import { isWrite } from "../../server/staff-auth.ts";
import { whoIsPresent } from "./presence.ts";

/** However busy the desk, a console looks again no more often than this. */
const TICK_MS = 400;
/** And no less often: that keeps proxies from closing the stream, and covers what only time changes, such as a snooze. */
const QUIET_MS = 20_000;

const events = staffRoute("GET /events", {
  summary: "A `change` event whenever something may have changed",
  description:
    "A `presence` event has the items of `GET /presence`, whenever they differ from the last. They start empty.",
  responses: answersText("text/event-stream", "It ends with the session"),
});

/** Most of staff's changes leave no trace in a journal, so the requests that made them are counted, for all servers. */
export function countWrites(routes: Router, { desk }: ServerContext): void {
  routes.use("/v1/admin/*", async (c, next) => {
    await next();
    const isSignedIn = "staff" in c.var;
    const isHeartbeat = c.req.path.startsWith("/v1/admin/presence/");
    if (!isSignedIn || !isWrite(c) || isHeartbeat) return;
    // The answer does not wait for this. If it fails, consoles look again after their quiet time.
    countWrite(desk.store.database).catch(() => {});
  });
}

export function changeFeed(routes: AdminRouter, { desk }: ServerContext): void {
  const latestNews = newsOf(desk.store.database);

  routes.openapi(events, (c) => {
    const { session } = c.var.staff;
    c.header("x-accel-buffering", "no");
    return streamSSE(c, async (stream) => {
      let journalWrites = 0;
      const unsubscribe = desk.store.changes.subscribe(() => journalWrites++);
      try {
        for (let told = { writes: "", presence: "[]", at: 0 }; !stream.aborted; await sleep(TICK_MS)) {
          const { staffWrites, presence } = await latestNews();
          const writes = `${staffWrites} ${journalWrites}`;
          const isChangeDue = writes !== told.writes || performance.now() >= told.at + QUIET_MS;
          if (!isChangeDue && presence === told.presence) continue;
          if (await session?.hasEnded()) return;
          if (isChangeDue) await stream.writeSSE({ event: "change", data: "{}" });
          if (presence !== told.presence) await stream.writeSSE({ event: "presence", data: presence });
          told = { writes, presence, at: isChangeDue ? performance.now() : told.at };
        }
      } finally {
        unsubscribe();
      }
    });
  });
}

function countWrite(database: Database): Promise<unknown> {
  return database.writeVolatile((db) =>
    db
      .insertInto("staff_writes")
      .values({ id: 1, writes: 1 })
      .onConflict((conflict) => conflict.column("id").doUpdateSet({ writes: sql`staff_writes.writes + 1` }))
      .execute(),
  );
}

/** All of a server's feeds share one reading a tick. While the database is away, the last one stands. */
function newsOf(database: Database) {
  let news = Promise.resolve({ staffWrites: 0, presence: "[]" });
  let staleAt = 0;

  async function read() {
    const counted = await database.sql.selectFrom("staff_writes").select("writes").executeTakeFirst();
    return { staffWrites: counted?.writes ?? 0, presence: JSON.stringify(await whoIsPresent(database)) };
  }

  return () => {
    if (performance.now() < staleAt) return news;
    staleAt = performance.now() + TICK_MS * 0.9;
    const last = news;
    news = read().catch(() => last);
    return news;
  };
}
