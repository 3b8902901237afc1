import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { newPage, PHONE, seriousFaults } from "../support/browser.ts";
import { customerJwt } from "../support/server.ts";
import { hire, PASSWORD } from "../support/staff.ts";
import { visit as visitShop } from "../support/widget.ts";
import { withdrawalDesk } from "../support/withdrawal.ts";

const PATIENCE = { timeout: 20_000 };

async function visit(url, options = { viewport: PHONE, hasTouch: true }) {
  const page = await newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && errors.push(line.text()));
  page.setDefaultTimeout(PATIENCE.timeout);
  await page.goto(url);
  return {
    page,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits for a heading, and checks that what is under it is accessible and no wider than the screen. */
    async reach(name) {
      await page.getByRole("heading", { name }).waitFor();
      expect([...errors, ...(await seriousFaults(page))]).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
    },
  };
}

test("on a phone, a guest gives notice in two steps, and an agent matches it with one press", async () => {
  const t = await withdrawalDesk({ model: undefined });
  const { page, press, reach } = await visit(`${t.origin}/withdraw?locale=de&order=0200#token=expired`);
  await reach("Vertrag widerrufen");
  await page.getByLabel("Name").fill("Alice <b>Martin</b>");
  await page.getByLabel("E-Mail-Adresse").fill("alice@example.com");
  await press("Weiter");
  await reach("Prüfen");
  await page.goBack();
  await page.getByRole("heading", { name: "Vertrag widerrufen" }).waitFor();
  await press("Weiter");
  expect(await page.getByRole("textbox").count()).toBe(0);
  expect(await t.notices()).toEqual([]);

  await page.context().setOffline(true);
  await press("Widerruf bestätigen");
  await page.getByRole("alert").waitFor();
  await page.context().setOffline(false);
  await page.getByRole("button", { name: "Widerruf bestätigen" }).dblclick();
  await reach("eingegangen");
  await t.settle();
  expect(await t.notices()).toMatchObject([{ name: "Alice <b>Martin</b>", order_number: "0200" }]);
  expect(t.mail.inbox).toMatchObject([{ text: expect.stringContaining(await page.locator("time").textContent()) }]);

  const { email } = await hire(t, "Sam");
  const staff = await visit(`${t.origin}/console`, {});
  await staff.page.locator("[name=email]").fill(email);
  await staff.page.locator("[name=password]").fill(PASSWORD);
  await staff.page.keyboard.press("Enter");
  await staff.page.getByRole("link", { name: "0200" }).click();
  await staff.page.getByRole("button", { name: "Withdraw order 0200" }).waitFor();
  await staff.reach("Notice of withdrawal");
  await staff.press("Withdraw order 0200");
  await expect.poll(t.notices, PATIENCE).toMatchObject([{ status: "accepted", order_id: "0200", matched_by: "Sam" }]);
});

test("on a phone, a customer signs in by a link or a code, picks items and confirms the real recap", async () => {
  const t = await withdrawalDesk({ model: undefined });
  const linked = await visit(`${t.origin}/withdraw?order=0200#token=${await customerJwt({ sub: "C001" })}`);
  await linked.reach("Withdraw from contract here");
  expect(linked.page.url()).not.toContain("token");
  await linked.press("Continue");
  await linked.reach("Check your notice");
  expect(await linked.page.locator(".note").textContent()).toContain("40.90");
  await linked.press("Confirm withdrawal");
  await linked.reach("We have received");
  await t.settle();

  const { page, press } = await visit(`${t.origin}/withdraw`);
  await press("Sign in");
  await page.getByRole("textbox").fill("alice@example.com");
  await page.keyboard.press("Enter");
  await expect.poll(() => t.mail.inbox, PATIENCE).toHaveLength(2);
  await page.locator("[name=code]").fill(t.mail.lastCode());
  await page.keyboard.press("Enter");
  await page.getByRole("radio", { name: "0201" }).check();
  await page.getByRole("spinbutton").fill("1");
  await press("Continue");
  await press("Confirm withdrawal");
  await page.locator("time").waitFor();
  expect(await t.notices()).toMatchObject([
    { status: "accepted", order_id: "0201", items: "1 × Café 1 kg" },
    { status: "accepted", order_id: "0200", items: null },
  ]);
});

test("in the widget, a withdrawal is confirmed under the prescribed label", async () => {
  const { write, press, admin } = await visitShop({ customer: "C001", lang: "it", config: { withdrawal: {} } });
  await write("0105", call("withdraw_order", { order_id: "0105" }));
  await press("Conferma recesso");
  await expect.poll(async () => (await admin("GET", "/withdrawals")).json.items, PATIENCE).toHaveLength(1);
});
