import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { webhooksModule } from "../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../src/modules/webhooks/sender.ts";
import { loopback } from "../support/loopback.ts";
import { testDesk } from "../support/server.ts";

/** More than run at once for one endpoint. */
const EVENTS = 12;
const NO_TIMEOUT_MS = 600_000;

test("an endpoint that hangs holds up no other", async () => {
  const [held, answered] = [[], []];
  let isHanging = true;
  const { origin } = await loopback(({ url }, response) => {
    if (url === "/stuck" && isHanging) return held.push(response);
    answered.push(url);
    response.end();
  });
  const endpoint = (name) => ({ url: `${origin}/${name}`, format: "slack", events: ["ticket.opened"] });
  const { webhooks } = parseConfig({ webhooks: { stuck: endpoint("stuck"), sound: endpoint("sound") } });
  const sender = webhookSender(webhooks, () => undefined, NO_TIMEOUT_MS);
  const server = await testDesk({ modules: [webhooksModule(webhooks, sender)] });

  for (let n = 0; n < EVENTS; n++)
    await (await server.talk(`C00${1 + (n % 3)}`)).send(
      "A person, please",
      call("transfer_to_human", { reason: "asked" }),
    );
  await expect.poll(() => [answered.length, held.length], { timeout: 20_000 }).toEqual([EVENTS, 8]);

  isHanging = false;
  for (const response of held) response.end();
  await expect.poll(() => answered.length + held.length, { timeout: 20_000 }).toBe(2 * EVENTS);
});
