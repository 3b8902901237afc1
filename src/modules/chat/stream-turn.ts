import type { Context } from "hono";
import type { Progress, Turn } from "../../runtime/index.ts";
import type { ServerContext } from "../../server/context.ts";
import { streamWork } from "../../server/stream-work.ts";
import { turnJson } from "../../server/turns.ts";

/** The turn goes on if the client drops, so that it finds the answer when it comes back. */
export async function streamTurn(
  c: Context,
  { log }: ServerContext,
  play: (onProgress: (progress: Progress) => void) => Promise<Turn>,
) {
  const early: Progress[] = [];
  let begin = () => {};
  let forward = (progress: Progress) => {
    early.push(progress);
    begin();
  };
  const begun = new Promise<void>((resolve) => {
    begin = resolve;
  });
  const turn = play((progress) => forward(progress));
  // A message that is refused outright still gets its own status.
  await Promise.race([begun, turn]);

  return streamWork(
    c,
    async (send) => {
      forward = (progress) => send(progress.type, forCustomer(progress));
      early.forEach(forward);
      send("turn", turnJson(await turn));
    },
    (err) => log.error({ err }, "a streamed turn failed"),
  );
}

/** The journal's ids are of no use to a customer's page. */
function forCustomer(progress: Progress): Progress {
  return progress.type === "tool" ? { type: "tool", tool: progress.tool } : progress;
}
