import { expect, test } from "vitest";
import { reportShare, SHARES } from "../../src/desk/shares/reached.ts";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { testDesk } from "../support/server.ts";

test("on a phone, staff see who reached each share, mark it as seen, and go on to the conversation", async () => {
  const server = await testDesk({ model: undefined });
  const chat = await server.talk("C001");
  await chat.send("Bonjour");
  const holder = { kind: "address", id: "2001:db8:1234:5678::/64" };
  for (const share of SHARES) await reportShare(server.desk, { share, holder });
  const customer = { kind: "customer", id: "C001" };
  await reportShare(server.desk, { share: "unpaid_orders", holder: customer, conversation: chat.id });

  const { page, faults, signIn, audit, press } = await openConsole(server, { viewport: PHONE });
  await signIn();
  await page.goto(`${server.origin}/console#/limits`);
  await audit("limits", ".share-alerts");
  expect(await page.locator(".share-alerts .chip").count()).toBe(SHARES.length + 1);
  await press("Mark all as seen");
  await expect.poll(() => page.locator(".share-alerts .chip").count(), PATIENCE).toBe(0);
  await page.locator(`.share-alerts a[href$="${chat.id}"]`).click();
  await page.locator(".message").first().waitFor();
  expect([faults, server.errors]).toEqual([[], []]);
});
