// Tells consoles when to look again. The events carry no data, so a console that missed some has lost nothing.
import { setTimeout as sleep } from "node:timers/promises";
import { streamSSE } from "hono/streaming";
import type { AdminRouter, Router, Routes, ServerContext } from "../../server/context.ts";
import { answersText, staffRoute } from "../../server/route.ts";
import { isWrite } from "../../server/staff-auth.ts";

/** However busy the desk, a console looks again no more often than this. */
const TICK_MS = 400;
/** And no less often: that keeps proxies from closing the stream, and covers what leaves no trace in a journal. */
const QUIET_MS = 20_000;

const events = staffRoute("GET /events", {
  summary: "A `change` event whenever something may have changed",
  responses: answersText("text/event-stream", "It ends with the session"),
});

/** The changes that staff make leave no trace in a journal, so the server counts the requests that made them. */
export function changeFeed(): Required<Pick<Routes, "open" | "admin">> {
  let staffWrites = 0;

  const countWrites = (routes: Router) =>
    routes.use("/v1/admin/*", async (c, next) => {
      await next();
      const isSignedIn = "staff" in c.var;
      if (isSignedIn && isWrite(c)) staffWrites++;
    });

  const feed = (routes: AdminRouter, { desk }: ServerContext) =>
    routes.openapi(events, (c) => {
      const { session } = c.var.staff;
      c.header("x-accel-buffering", "no");
      return streamSSE(c, async (stream) => {
        let journalWrites = 0;
        const unsubscribe = desk.store.changes.subscribe(() => journalWrites++);
        try {
          for (let told = { writes: -1, at: 0 }; !stream.aborted; await sleep(TICK_MS)) {
            const writes = staffWrites + journalWrites;
            if (writes === told.writes && Date.now() < told.at + QUIET_MS) continue;
            if (await session?.hasEnded()) return;
            told = { writes, at: Date.now() };
            await stream.writeSSE({ event: "change", data: "{}" });
          }
        } finally {
          unsubscribe();
        }
      });
    });

  return { open: [countWrites], admin: [feed] };
}
