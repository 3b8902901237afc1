import { messageOf } from "../../base/errors.ts";
import { receiveWebhook } from "../../desk/tasks/updates.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Case } from "../bench.ts";
import { buyKnown, plainStatus, viewsOf } from "../customer.ts";
import { expectThat, Skip } from "../verdict.ts";

/** The suite cannot know which header is the signature, so it alters each that is long enough to be one. */
const SHORTEST_SIGNATURE = 20;

export const WEBHOOK_CASES: Record<string, Case> = {
  async "a forged webhook is refused, and a true one brings its change"(bench) {
    const { harness, desk } = bench;
    const connector = desk.connectors.find(({ webhook }) => webhook);
    if (!connector) throw new Skip("the connector takes no webhooks");
    if (!harness.webhook) throw new Skip("the harness has no webhook");
    const purchase = await buyKnown(bench, "unshipped");
    await harness.ship(purchase.order);
    const { headers, body } = await harness.webhook(purchase.order);
    const deliver = (sent: Record<string, string>) =>
      receiveWebhook(connector.name, { headers: new Headers(sent), body }, desk);

    const altered = Object.entries(headers).map(([name, value]) => [name, alter(value)]);
    const forgeries = { "no signature": {}, "a wrong signature": Object.fromEntries(altered) };
    for (const [flaw, forged] of Object.entries(forgeries)) {
      const error = await deliver(forged).catch((thrown: unknown) => thrown);
      const isRefused = error instanceof GuichetError && error.code === "unauthorized";
      expectThat(isRefused, `a webhook with ${flaw} to be refused as "unauthorized"`, {
        platform: "no such webhook",
        guichet: error === undefined ? "it as accepted" : `the error "${messageOf(error)}"`,
      });
    }

    await bench.eventually(async () => {
      await deliver(headers);
      await bench.runNextJob();
      const { ours, sides } = await viewsOf(bench, purchase);
      expectThat(ours && plainStatus(ours.status) === "shipped", "a true webhook to bring the shipment", sides);
    });
    return "with no signature, a wrong one and the right one";
  },
};

function alter(value: string): string {
  if (value.length < SHORTEST_SIGNATURE) return value;
  // The last characters of base64 may carry no bits.
  const at = value.length - 6;
  return value.slice(0, at) + (value[at] === "0" ? "1" : "0") + value.slice(at + 1);
}
