import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { latch } from "../support/bank.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { A_CENT_A_CALL, meteredModel } from "../support/metered-model.ts";
import { testDesk } from "../support/server.ts";

const FILE = `Email,Description,Comment
alice@example.com,Please refund order 0102,Done
bob@example.com,<img src=x onerror=alert(1)> Hello,
zoe@example.com,I have a complaint,Called back`;

test("on a phone, an owner rehearses a file up to its cap, stops, goes on, reads the result and deletes it", async () => {
  const server = await testDesk({
    model: meteredModel("test:paid"),
    config: { prices: { "test:paid": A_CENT_A_CALL } },
  });
  const before = await server.books();
  const slow = latch();
  server.model.play(
    call("process_refund", { order_id: "0102", amount: 216 }),
    () => slow.opened.then(() => say("Hello.")),
    call("transfer_to_human", { reason: "A complaint" }),
  );
  const { page, signIn, press, audit, faults, dropFile } = await openConsole(server, {
    viewport: { width: 390, height: 800 },
  });
  await signIn();
  await page.goto(`${server.origin}/console#/rehearsal`);

  await page.getByText("New rehearsal").waitFor();
  await dropFile(FILE);
  await page.getByRole("radio", { name: /Description/ }).check();
  await audit("question", ".rehearsal-columns");
  await press("Use this column");
  await page.getByLabel("Cost cap").fill("0.01");
  await press("Start");
  await page.getByText("reached its cap").waitFor();
  await page.getByLabel("Cost cap").fill("1");
  await press("Go on");
  await expect.poll(() => server.model.requests.length, PATIENCE).toBe(2);
  await press("Stop");
  await page.getByText("stopped before its end").waitFor();
  slow.open();
  await server.desk.outbox.idle();
  await press("Go on");

  await page.getByText("Your team would get a ticket: A complaint").waitFor();
  await audit("result", ".rehearsed");
  await page.getByText("<img src=x onerror=alert(1)> Hello").waitFor();
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("needs_approval");
  await expect
    .poll(() => page.locator(".rehearsed .recap").allTextContents(), PATIENCE)
    .toEqual([expect.stringContaining("216")]);
  expect(await page.locator(".rehearsed").count()).toBe(1);
  expect((await server.books()).ledger).toEqual(before.ledger);

  await press("Delete");
  await press("Delete", "dialog");
  await page.getByText("New rehearsal").waitFor();
  expect((await server.admin("GET", "/rehearsals")).json.items).toEqual([]);
  expect(faults).toEqual([]);
});
