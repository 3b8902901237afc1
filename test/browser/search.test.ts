import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole } from "../support/console.ts";
import { testDesk } from "../support/server.ts";

test("a search marks its words in a message, which stays text, and leads to the conversation", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  await chat.send("Ma <b>théière</b> est fêlée", say("Quel dommage."));
  await (await server.talk("C002")).send("Bonjour", say("Bonjour."));
  const { page, signIn, audit, faults } = await openConsole(server, { viewport: PHONE, colorScheme: "dark" });
  await signIn();
  await page.getByRole("searchbox").fill("theiere fel");
  await audit("results", "mark");
  expect(await page.locator("mark").allInnerTexts()).toEqual(["théière", "fêlée"]);
  expect(await page.locator(".entry").allInnerTexts()).toEqual([expect.stringContaining("<b>")]);
  await page.locator(".entry").click();
  await page.getByText("Quel dommage.").waitFor();
  expect([page.url().includes(chat.id), faults]).toEqual([true, []]);
});
