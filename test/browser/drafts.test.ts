import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { openConsole, PATIENCE } from "../support/console.ts";
import { testDesk } from "../support/server.ts";

test("an agent sends the assistant's draft, then its proposal, and only the customer's yes refunds", async () => {
  const server = await testDesk({ config: { drafts: { channels: ["chat"] } } });
  const { press, signIn, follow, audit, faults } = await openConsole(server, { role: "agent" });
  const chat = await server.talk("C001");
  const told = async () => (await chat.transcript()).messages.map(({ by, text }) => `${by}: ${text}`);
  await signIn();
  await chat.send("Do you sell tea?", say("We only sell coffee and chocolate."));
  await follow("Alice");
  await audit("draft", ".aid .said");
  expect((await told()).join()).not.toContain("chocolate");
  await press("Use it");
  await press("Send");
  await expect.poll(told, PATIENCE).toContain("staff: We only sell coffee and chocolate.");

  await chat.send("Then refund 10 euros of 0100", call("process_refund", { order_id: "0100", amount: 10 }));
  await press("Send this proposal");
  await expect.poll(async () => (await chat.transcript()).state, PATIENCE).toBe("awaiting_confirmation");
  expect((await server.books()).order("0100").refunded).toBe("0.00");
  await chat.confirm(await chat.transcript());
  expect((await server.books()).order("0100").refunded).toBe("10.00");
  await expect.poll(async () => (await server.admin("GET", "/draft-outcomes")).json.all.unchanged, PATIENCE).toBe(2);
  expect(faults).toEqual([]);
});

test("an agent reads a summary and a translation, and answers in a language that they do not know", async () => {
  const server = await testDesk();
  const { page, press, signIn, follow, audit, faults } = await openConsole(server, { role: "agent" });
  const chat = await server.talk("C001", { locale: "de" });
  await chat.send("Guten Tag", say("Guten Tag."));
  await chat.send("Meine Mühle ist kaputt", say("Das tut mir leid."));
  await chat.send("Bitte einen Mitarbeiter", call("transfer_to_human", { reason: "Broken grinder" }));
  server.model.play(say("Her grinder is broken."), say("A person, please"));
  await signIn();
  await follow("Alice");
  await page.getByText("Her grinder is broken.").waitFor();
  await press("Translate", ".message:has-text('Bitte einen Mitarbeiter')");
  await page.getByText("A person, please").waitFor();

  await page.locator("textarea").fill("We will not send one.");
  server.model.play(say("Wir schicken keine."), say("Wir schicken eine neue."));
  await press("Translate into German");
  await page.getByText("Wir schicken keine.").waitFor();
  await page.locator("textarea").fill("We will send a new one.");
  await press("Translate into German");
  await audit("translation", ".reply-aids .aid");
  await press("Replace my text");
  await press("Send");
  await expect
    .poll(async () => (await chat.transcript()).messages.at(-1).text, PATIENCE)
    .toBe("Wir schicken eine neue.");
  expect(faults).toEqual([]);
});
