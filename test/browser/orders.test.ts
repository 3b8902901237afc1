import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { openConsole } from "../support/console.ts";
import { ordersAs } from "../support/orders.ts";
import { testDesk } from "../support/server.ts";

test("an agent cancels an order beside its conversation, reads the terms again when they change, and meets their limit", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  await chat.send("Please cancel 0105", call("transfer_to_human", { reason: "Wants to cancel" }));
  const { page, faults, signIn, press, audit } = await openConsole(server, { role: "agent" });
  await signIn();
  await page.goto(`${server.origin}/console#/inbox/all/${chat.id}/customer`);
  const card = (order) => `.order[aria-label="Order ${order}"]`;
  async function start(action, order) {
    await page.locator(`${card(order)} summary`).click();
    await press(action, card(order));
  }
  const order = async (id) => (await server.books()).order(id);

  await start("Cancel order", "0105");
  await page.getByRole("button", { name: "Continue" }).dblclick({ delay: 100 });
  await page.locator("dialog blockquote").getByText("€24.00").waitFor();
  await ordersAs(server.admin).act("goodwill_refund", "0105", { amount: 4, reason: "A colleague's" });
  await press("Confirm", "dialog");
  await page.locator("dialog blockquote").getByText("€20.00").waitFor();
  await audit("changed terms", "dialog [role=alert] .notice");
  expect((await order("0105")).status).toBe("pending");
  await press("Confirm", "dialog");
  await page.locator(card("0105")).getByText("Task: Stop an order").waitFor();
  expect(await order("0105")).toMatchObject({ status: "cancelled", refunded: "24.00" });
  expect((await chat.transcript()).messages.at(-1).text).toMatch(/0105.*€20\.00/);

  await start("Open a return", "0100");
  await page.locator("[name='item:CAFE-1KG']").fill("3");
  await press("Continue", "dialog");
  await press("Ask for approval", "dialog");
  await page.getByRole("link", { name: "To approve: Return" }).click();
  await audit("approval", ".request .review");
  expect(await page.getByRole("button", { name: "Approve", exact: true }).count()).toBe(0);
  await press("Reject");
  await page.getByLabel("Why").fill("My mistake");
  await press("Reject", "dialog");
  await page.getByText("Nothing to approve").waitFor();
  const decided = (await server.admin("GET", "/approvals?status=decided")).json.items;
  expect(decided).toMatchObject([{ total: "54.00", reason: "role_limit", rejection_reason: "My mistake" }]);
  expect(faults).toEqual([]);
});
