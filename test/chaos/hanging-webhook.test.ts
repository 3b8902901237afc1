import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { webhooksModule } from "../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../src/modules/webhooks/sender.ts";
import { startedDesk } from "../extensions/support.ts";
import { latch } from "../support/bank.ts";
import { loopback } from "../support/loopback.ts";
import { testDesk } from "../support/server.ts";

/** More than run at once for one endpoint. */
const EVENTS = 12;
const NO_TIMEOUT_MS = 600_000;

async function openTickets(server) {
  for (let n = 0; n < EVENTS; n++) {
    const chat = await server.talk(`C00${1 + (n % 3)}`);
    await chat.send("A person, please", call("transfer_to_human", { reason: "asked" }));
  }
}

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

  await openTickets(server);
  await expect.poll(() => [answered.length, held.length], { timeout: 20_000 }).toEqual([EVENTS, 8]);

  isHanging = false;
  for (const response of held) response.end();
  await expect.poll(() => answered.length + held.length, { timeout: 20_000 }).toBe(2 * EVENTS);
});

test("nor does an extension's reaction", async () => {
  const { opened, open } = latch();
  let reactions = 0;
  const extensions = [
    { name: "stuck", on: { "ticket.opened": () => opened } },
    { name: "sound", on: { "ticket.opened": () => void reactions++ } },
  ];
  await openTickets(await startedDesk({ extensions }));
  await expect.poll(() => reactions, { timeout: 20_000 }).toBe(EVENTS);
  open();
});
