// Recaps through the AI SDK's tool approvals. `press` also checks that the client sends once, and does not loop.
import { call, say, together } from "guichet/testing";
import { expect, test } from "vitest";
import { defineAction, handoff, paying, paySpec } from "../support/bank.ts";
import { linesOf, testSite } from "./page.ts";

const MINUTE = 60_000;

test("a recap pays once, for a double click and for other tabs that answer late", async () => {
  const site = await testSite();
  const first = await site.tab();
  await first.ask("Pay Cat 10", paying(10));
  expect(first.last()).toEqual(["pay: output-available", "Pay €10 to cat.", "recap: approval-requested"]);
  const expiresAt = site.clock.now() + 15 * MINUTE;
  expect(first.recap().input).toMatchObject({ tool: "pay", summary: "Pay €10 to cat.", total: "10.00", expiresAt });
  expect([first.standing(), site.payments()]).toEqual(["awaiting_confirmation", []]);
  await first.expectStored();

  const [second, third, fourth] = [await site.tab(), await site.tab(), await site.tab()];
  await Promise.all([first.press(true, 2), second.press(true)]);
  await third.press(true);
  await fourth.press(false);
  expect(site.payments()).toEqual([["ann", "cat", 10]]);
  for (const tab of [first, second, third, fourth]) {
    expect([tab.standing(), ...tab.last().slice(2)]).toEqual(["open", "recap: done", "Paid €10 to cat."]);
    await tab.expectStored();
  }

  await first.regenerate();
  await first.expectStored();
  expect(site.payments()).toHaveLength(1);
  site.model.assertDone();
});

test("a recap that was declined, replaced or has expired pays nothing", async () => {
  const site = await testSite();
  const page = await site.tab();
  await page.ask("Pay Cat 10", paying(10));
  const beforeDecline = await site.tab();
  await page.press(false);
  await page.expectStored();
  await beforeDecline.press(true);
  expect([page.recap().state, beforeDecline.recap().state]).toEqual(["output-denied", "output-denied"]);

  await page.ask("Pay Cat 20", paying(20));
  const behind = await site.tab();
  await page.ask("No, 30", paying(30));
  await behind.press(true);
  expect(behind.last().slice(2)).toEqual([
    "recap: replaced",
    "pay: output-available",
    "Pay €30 to cat.",
    "recap: approval-requested",
  ]);

  site.clock.advance(15 * MINUTE);
  expect((await site.tab()).recap().errorText).toBe("expired");
  await behind.press(true);
  expect([behind.standing(), behind.recap().errorText]).toEqual(["open", "expired"]);
  expect(site.payments()).toEqual([]);
});

test("a typed yes confirms, and a recap stays confirmable after a question or a notice", async () => {
  const site = await testSite();
  const page = await site.tab();
  await page.ask("Pay Cat 10", paying(10));
  const behind = await site.tab();
  await page.ask("yes");
  expect(page.last()).toEqual(["Paid €10 to cat."]);
  await behind.press(true);
  expect(behind.last().slice(2)).toEqual(["recap: done", "Paid €10 to cat."]);

  await page.ask("Pay Cat 20", paying(20));
  await page.ask("Is there a fee?", say("There is none."));
  expect(page.last()).toEqual(["There is none.", "recap: approval-requested"]);
  await page.press(true);

  await page.ask("Pay Cat 30", paying(30));
  await (await page.conversation()).notify("We close at six.");
  const reloaded = await site.tab();
  await reloaded.press(true);
  expect(reloaded.last()).toEqual(["We close at six.", "recap: done", "Paid €30 to cat."]);
  expect((await site.tab()).last()).toEqual(reloaded.last());
  expect(site.payments().map(([, , cost]) => cost)).toEqual([10, 20, 30]);
});

test("changed terms and a second action each get a recap of their own", async () => {
  const site = await testSite();
  const page = await site.tab();
  await page.ask("Pay Cat 10 and Dan 20", together(paying(10), paying(20, "dan")));
  await site.change((books) => Object.assign(books, { fee: 1 }));
  await page.press(true);
  expect([page.last()[2], page.recap().input.total, site.payments()]).toEqual(["recap: changed", "11.00", []]);

  await page.press(true);
  expect([page.recap().input.summary, site.payments().length]).toEqual(["Pay €21 to dan.", 1]);
  await page.press(true);
  expect(site.payments()).toEqual([
    ["ann", "cat", 11],
    ["ann", "dan", 21],
  ]);
  // The second call is streamed as it starts, ahead of the words on the first that are stored with it.
  expect(linesOf((await page.stored()).at(-1)).sort()).toEqual(page.last().sort());
});

test("a request waits for staff, and their decision is in the history", async () => {
  const site = await testSite();
  const page = await site.tab();
  const hold = async () => {
    await page.ask("Pay Cat 70", paying(70));
    await page.press(true);
    expect([page.standing(), page.recap().output]).toEqual(["awaiting_approval", { status: "awaiting_approval" }]);
    return page.recap().input.id;
  };

  const rejected = await hold();
  await page.expectStored();
  await site.runtime.reject(rejected, "sam", { reason: "Cat is unknown to us." });
  const [, asked, decided] = await page.stored();
  expect(linesOf(asked)).toContain("recap: rejected");
  expect(decided.parts[0].text).toContain("Cat is unknown to us.");
  expect(site.payments()).toEqual([]);

  await site.runtime.approve(await hold(), "sam");
  const reloaded = await site.tab();
  expect(linesOf(reloaded.messages.at(-2))).toContain("recap: done");
  expect([reloaded.standing(), reloaded.last()]).toEqual(["open", ["Paid €70 to cat."]]);
  expect(site.payments()).toEqual([["ann", "cat", 70]]);
});

test("an unknown outcome is tried once and goes to staff, whose words the page can load", async () => {
  let attempts = 0;
  const commit = () => Promise.reject(new Error(`the wire to 10.0.0.7 broke, attempt ${++attempts}`));
  const site = await testSite({ tools: [defineAction({ ...paySpec, external: true, commit }), handoff] });
  const page = await site.tab();
  await page.ask("Pay Cat 10", paying(10));
  await page.press(true);
  expect([page.standing(), page.recap().output, attempts]).toEqual(["with_human", { status: "unknown" }, 1]);
  expect(site.tickets()).toHaveLength(1);

  await page.ask("Hello?");
  expect([page.standing(), page.last()]).toEqual(["with_human", []]);
  await page.expectStored();
  await (await page.conversation()).takeOver("sam", "I am looking into it.");
  const messages = await page.stored();
  expect(messages.at(-1).parts).toMatchObject([
    { text: "I am looking into it.", providerMetadata: { guichet: { by: "staff", name: "sam" } } },
  ]);
  expect(JSON.stringify([messages, page.messages])).not.toContain("10.0.0.7");
});

test("a hand-off ends a recap, and one from the same reply is never shown", async () => {
  const site = await testSite();
  const page = await site.tab();
  await page.ask("Pay Cat 10", paying(10));
  await (await page.conversation()).takeOver("sam");
  await page.press(true);
  expect([page.standing(), page.recap().errorText]).toEqual(["with_human", "handed_off"]);

  const other = await site.tab({ id: "chat-2" });
  await other.ask("Pay Cat 10", together(paying(10), call("get_help", { reason: "odd" })));
  expect(other.last()).toEqual(["pay: output-available", "get_help: output-available", "A person is on the way."]);
  await other.expectStored();
  expect(site.payments()).toEqual([]);
});
