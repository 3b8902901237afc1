import { expect, test } from "vitest";
import { openConsole, PATIENCE } from "../support/console.ts";
import { LONG_RULES, longOrders } from "../support/long-orders.ts";
import { testDesk } from "../support/server.ts";

test("staff exchange the last of 300 lines, and return all the rest at once", async () => {
  const server = await testDesk({ file: longOrders(), config: LONG_RULES });
  const { page, signIn, press, faults } = await openConsole(server, { viewport: { width: 390, height: 760 } });
  await signIn();
  await page.goto(`${server.origin}/console#/customers/C001`);
  const card = page.locator("article.order", { hasText: "0100" });
  const booked = async () => (await server.books()).ledger.map(({ kind, goods }) => `${kind} ${goods.length}`);
  async function confirm() {
    await press("Continue");
    await page.locator("dialog").getByText("order 0100:").waitFor();
    await page.locator("dialog button[type=submit]").click();
  }

  await card.getByText("Actions").click();
  await card.getByRole("button", { name: "Exchange" }).click();
  await page.getByLabel("Item to swap").selectOption("S-299");
  await page.locator("select[name='swap:S-299']").selectOption("L-299");
  await confirm();
  await expect.poll(booked, PATIENCE).toEqual(["exchange 1"]);

  await page.reload();
  await card.getByText("Actions").click();
  await card.getByRole("button", { name: "Open a return" }).click();
  await press("Choose all");
  await confirm();
  await expect.poll(booked, PATIENCE).toEqual(["exchange 1", "return 299"]);
  expect(faults).toEqual([]);
});
