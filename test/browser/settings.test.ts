import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { testDesk } from "../support/server.ts";
import { refundAsked } from "../support/staff.ts";

const PER_ORDER = "refunds.approve_above.per_order";

test("a French owner changes the policy on one server, past a typo and a colleague's save, and another obeys", async () => {
  const config = { refunds: { approve_above: { per_order: 80 } } };
  const server = await testDesk({ model: undefined, config });
  const replica = await server.replica();
  const { chat } = await refundAsked(replica, "0106");
  const { page, signIn, press, follow, audit, faults } = await openConsole(server, {
    locale: "fr-FR",
    viewport: PHONE,
  });
  const saved = async () => (await replica.admin("GET", "/settings")).json.overrides;
  await signIn();
  await page.goto(`${server.origin}/console#/settings/policy`);
  const limit = page.getByLabel("Plafond par commande", { exact: true });
  await limit.fill("1.000");
  await follow("Horaires");
  await limit.waitFor({ state: "detached" });
  await page.getByRole("switch").click();
  await page.getByLabel("Vendredi, jusqu'à").fill("12:30");

  await press("Vérifier et enregistrer");
  await expect.poll(() => limit.evaluate((it) => it === document.activeElement), PATIENCE).toBe(true);
  expect(await limit.getAttribute("aria-invalid")).toBe("true");
  await limit.fill("");
  await limit.pressSequentially("12,50");
  await page.reload();
  expect(await limit.inputValue()).toBe("12,50");
  await press("Vérifier et enregistrer");
  await audit("review", `.changed a[href$="${chat.id}"]`);

  await replica.admin("PUT", "/settings", { overrides: { name: "Grain" }, version: 0 });
  await press("Enregistrer");
  await page.getByRole("alert").waitFor();
  expect(await saved()).toEqual({ name: "Grain" });
  await press("Enregistrer");
  await page.locator(".save-bar").waitFor({ state: "detached" });
  expect(await saved()).toMatchObject({ name: "Grain", [PER_ORDER]: 12.5, hours: { friday: "09:00-12:30" } });
  await refundAsked(replica, "0103");
  expect(await replica.desk.shop.approvals()).toMatchObject([{ total: "22.20", reason: "order_limit" }]);

  await follow("Historique");
  await press("Restaurer cette version");
  await press("Enregistrer");
  await expect.poll(saved, PATIENCE).toEqual({ name: "Grain" });
  expect(faults).toEqual([]);
});

test("a site is added beside the widget by its bare name, and a colleague's save is shown even after a reload", async () => {
  const server = await testDesk({ model: undefined });
  const { page, signIn, press, follow } = await openConsole(server);
  await signIn();
  await follow("Put the chat on your site");
  await page.getByLabel("Sites that may show the widget").pressSequentially("shop.example\nhttp://localhost:3000");
  await server.admin("PUT", "/settings", { overrides: { origins: ["https://theirs.example"] }, version: 0 });
  await page.reload();
  await press("Review and save");
  await page.getByRole("alert").waitFor();
  expect(server.desk.config.origins).toEqual(["https://theirs.example"]);
  await press("Save");
  await expect
    .poll(() => server.desk.config.origins, PATIENCE)
    .toEqual(["https://shop.example", "http://localhost:3000"]);
});
