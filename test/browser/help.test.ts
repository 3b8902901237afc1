import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { folderWith } from "../support/help.ts";
import { testDesk } from "../support/server.ts";

const QUESTION = "Do you offer gift wrapping?";

test("an unanswered question becomes a page, whose text outlasts a reload, a wrong click and a rival's save", async () => {
  const help = folderWith({ "delivery.md": "# Shipping costs\nShipping costs €5." });
  const server = await testDesk({ model: undefined, config: { help } });
  const answer = async () => (await (await server.talk()).send(QUESTION)).messages[0].text;
  await answer();
  const { page, faults, signIn, follow, press, audit } = await openConsole(server, { viewport: PHONE });
  const text = page.locator("textarea");
  await signIn();
  await page.goto(`${server.origin}/console#/help`);

  await press("Write a page");
  await text.fill("Yes, for €3.");
  await page.reload();
  await follow("All pages");
  await page.locator(".help-list .row").getByRole("link", { name: QUESTION }).click();
  await press("Save");
  await page.getByLabel("A customer's question").fill("gift wrapping");
  await press("Try");
  await audit("help pages", ".help-found .help-quote");
  expect([await answer(), await page.locator(".help-group").count()]).toEqual(["Yes, for €3.", 0]);

  await follow(QUESTION);
  await text.fill("Yes, for €4.");
  const [{ id }] = (await server.admin("GET", "/help/pages")).json.pages;
  await server.admin("PUT", `/help/pages/${id}`, { title: QUESTION, text: "Yes, for €9.", version: 1 });
  await press("Save");
  await audit("conflict", ".help-conflict");
  expect(await answer()).toBe("Yes, for €9.");
  await press("Save mine in its place");
  await expect.poll(answer, PATIENCE).toBe("Yes, for €4.");

  await follow(QUESTION);
  await page.getByText("Version 1,").click();
  await press("Restore this version");
  await press("Restore", "dialog");
  await expect.poll(answer, PATIENCE).toBe("Yes, for €3.");

  await press("Replace delivery.md");
  expect(await text.inputValue()).toBe("Shipping costs €5.");
  await press("Save");
  await page.locator("s", { hasText: "Shipping costs" }).waitFor();
  expect(faults).toEqual([]);
});
