// One of the processes of `guichet check`. It builds the shop, then answers each batch with its steps.
import { on } from "node:events";
import { messageOf } from "../../base/errors.ts";
import { workOn } from "../../testing/explorer/explore.ts";
import type { JobMoves } from "../../testing/explorer/jobs.ts";
import type { StepSummary } from "../../testing/explorer/summary.ts";
import { type ShopRequest, withShop } from "./shop.ts";

/** The first message that a worker gets. Each later one is a batch. */
export type Opening = { shop: ShopRequest; jobs: JobMoves };
export type Reply = { steps: StepSummary[] } | { error: string };

// If the command is killed, an extension's open timer or connection must not keep its workers alive.
process.on("disconnect", () => process.exit(1));
const reply = (message: Reply) => process.send?.(message, (error) => error && process.exit(1));
const messages = on(process, "message");

try {
  const [{ shop, jobs }]: [Opening] = (await messages.next()).value;
  await withShop(shop, (setup) =>
    workOn(setup, jobs, async (play) => {
      for await (const [batch] of messages) reply({ steps: await play(batch) });
    }),
  );
} catch (error) {
  reply({ error: messageOf(error) });
}
