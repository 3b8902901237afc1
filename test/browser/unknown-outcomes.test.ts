import { expect, test } from "vitest";
import { newPage, seriousFaults } from "../support/browser.ts";
import { testDesk } from "../support/server.ts";
import { hire, PASSWORD } from "../support/staff.ts";
import { pauseAsked, subscriptions } from "../support/subscriptions.ts";

test("an agent approves a shop's own action, says that it went through, and hears when a colleague was first", async () => {
  const server = await testDesk({ modules: subscriptions({ approval: "Staff look at every pause." }).modules });
  const { email } = await hire(server, "Sam");
  const page = await newPage();
  page.setDefaultTimeout(20_000);
  const press = (name, within = "main") => page.locator(within).getByRole("button", { name, exact: true }).click();
  const pause = await pauseAsked(server);
  await page.goto(`${server.origin}/console`);
  await page.locator("[name=email]").fill(email);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await page.getByRole("link", { name: "Approvals" }).click();
  await page.getByText("Why it needs approval: Staff look at every pause.").waitFor();
  await press("Approve");
  await press("Approve", "dialog");
  await page.getByRole("link", { name: /Tasks.*1/ }).click();
  await page.getByRole("region", { name: "Did these go through?" }).getByText("for 2 weeks").waitFor();
  await press("It went through");
  await page.getByLabel("Message to the customer").fill("Paused until May.");
  expect(await seriousFaults(page)).toEqual([]);
  await press("It went through", "dialog");
  await page.getByText("Nothing to do").waitFor();
  expect((await pause.chat.transcript()).messages.at(-1)).toMatchObject({ kind: "receipt", text: "Paused until May." });

  const { id, chat } = await pauseAsked(server, "C002");
  await server.admin("POST", `/approvals/${id}/approve`);
  await press("It went through");
  await server.admin("POST", `/intents/${id}/settle`, { conversation_id: chat.id, took_effect: false });
  await page.getByText("Nothing to do").waitFor();
  await press("It went through", "dialog");
  await page.getByText("API had already answered: it did not go through.").waitFor();
  expect((await chat.transcript()).messages.at(-1).text).toContain("did not go through");
});
