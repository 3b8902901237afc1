import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { PHONE, seriousFaults } from "../support/browser.ts";
import { openConsole } from "../support/console.ts";
import { visit } from "../support/widget.ts";

test("a customer rates with one tap, changes their mind in another tab, and staff find the comment", async () => {
  const widget = await visit({ customer: "C001" });
  const { page, write, press, siteUrl } = widget;
  const pressed = (tab, value) => tab.locator(`.rating [value=${value}][aria-pressed=true]`).waitFor();
  await write("Refund 5 of order 0100", call("process_refund", { order_id: "0100", amount: 5 }));
  await press("Confirm");
  await press("Good");
  await pressed(page, "good");

  const other = await page.context().newPage();
  await other.goto(siteUrl);
  await other.locator(".launcher").click();
  await pressed(other, "good");
  await other.getByRole("button", { name: "Bad" }).click();
  await pressed(page, "bad");
  await other.close();

  await press("Add a comment");
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.type("<b>Too slow</b>\n");
  await page.locator(".rating form").waitFor({ state: "detached" });
  await page.locator(".rating").getByRole("button", { name: "Talk to a person" }).click();
  await page.locator(".resume").waitFor();
  expect(await page.locator(".rating").count()).toBe(0);

  const staff = await openConsole(widget, { viewport: PHONE });
  await staff.signIn();
  for (const [section, sign] of Object.entries({ overview: ".breakdown", times: ".times", ratings: ".said" })) {
    await staff.page.goto(`${widget.origin}/console#/reports/7/${section}`);
    await staff.audit(section, sign);
  }
  expect(await staff.page.locator(".rating-comments .said").textContent()).toBe("<b>Too slow</b>");
  await staff.follow("Open the conversation");
  expect(staff.page.url()).toContain((await widget.saved()).id);
  expect(staff.faults).toEqual([]);
});
