import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { pdf } from "../support/files.ts";
import { testDesk } from "../support/server.ts";

const LONG_LINK = `https://shop.example/${"a-long-address".repeat(12)}`;

test("two agents work on one conversation without getting in each other's way", { timeout: 180_000 }, async () => {
  const saved = { name: "Parcel", text: "{customer.first_name}, order {order.id} travels as {order.tracking}." };
  const server = await testDesk({ config: { saved_replies: [saved] } });
  const chat = await server.talk("C001");
  await chat.send(`It is about 0103: ${LONG_LINK}`, say("Tell me more."));
  const sam = await openConsole(server, { name: "Sam", role: "agent" });
  const kim = await openConsole(await server.replica(), { name: "Kim", role: "agent", viewport: PHONE });
  for (const { signIn, follow } of [sam, kim]) {
    await signIn();
    await follow(/^Assistant/);
    await follow("Alice");
  }
  const shown = async () => (await server.admin("GET", `/conversations/${chat.id}`)).json;
  const replies = async () =>
    (await chat.transcript()).messages.flatMap(({ by, text }) => (by === "staff" ? text : []));
  const box = sam.page.locator("textarea");

  // Kim presses first, and Sam's request arrives first.
  await kim.page.route("**/take-over", async (route) => {
    await sam.press("Take over");
    await sam.page.getByText("The conversation is yours").waitFor();
    await route.continue();
  });
  await kim.press("Take over");
  await kim.page.getByRole("dialog", { name: "Sam has this conversation" }).waitFor();
  expect(await kim.page.getByText("The conversation is yours").count()).toBe(0);
  await kim.press("Take it anyway");
  await sam.page.getByRole("button", { name: "Assigned to Kim" }).waitFor();
  await sam.page.getByText("Kim is viewing").waitFor();

  // The letters of a reply are no shortcuts, and a placeholder with no value holds it back.
  await sam.page.keyboard.press("r");
  await sam.page.keyboard.type("/");
  await sam.page.getByRole("option", { name: /Parcel.*6A20481937550/ }).waitFor();
  await sam.page.getByLabel("Fill in from order").selectOption("0105");
  await sam.page.getByRole("option", { name: /Parcel.*0105/ }).click();
  await sam.page.getByRole("button", { name: "Send", disabled: true }).waitFor();
  expect(await box.inputValue()).toBe("Alice, order 0105 travels as {order.tracking}.");
  await box.fill("We send ");
  await box.pressSequentially("a new mug.");
  await kim.page.getByText("Sam is typing a reply").waitFor();

  await chat.send("Never mind, I found it");
  await sam.page.getByRole("log").getByText("Never mind").waitFor();
  await sam.press("Send");
  await sam.page.getByRole("alert").getByText("Not sent").waitFor();
  await sam.audit("stopped", ".arrival");
  await sam.page.reload();
  await sam.press("Mark as read");
  expect([await box.inputValue(), await replies()]).toEqual(["We send a new mug.", []]);
  await box.fill("Good to hear.");
  await sam.page.keyboard.press("Control+Enter");
  await expect.poll(() => box.inputValue(), PATIENCE).toBe("");
  expect(await shown()).toMatchObject({ assignee: { name: "Kim" }, is_urgent: false, snoozed_until: null });

  await kim.follow("Back to the list");
  for (const key of ["Escape", "u", "n"]) await sam.page.keyboard.press(key);
  await sam.page.keyboard.type("Call her, @k");
  await sam.page.getByRole("option", { name: "Kim" }).waitFor();
  await sam.page.keyboard.press("Enter");
  await sam.press("Add note");
  await kim.follow("Mentions 1");
  await kim.audit("list", ".entry");
  await kim.follow(/Alice.*Urgent.*Mentions you/);
  await kim.audit("note", ".staff-note b:text('@Kim')");
  await expect.poll(() => kim.page.locator("[data-view=mentions] b").count(), PATIENCE).toBe(0);
  expect(await replies()).toEqual(["Good to hear."]);

  // A message that has not reached Kim's screen stops her too.
  await kim.page.route("**/resolve?*", (route) => chat.send("One more thing").then(() => route.continue()), {
    times: 1,
  });
  await kim.press("Resolve");
  await kim.page.getByRole("dialog").getByText("One more thing").waitFor();
  expect((await shown()).status).toBe("open");
  await kim.press("Resolve anyway");
  await expect.poll(async () => (await shown()).status, PATIENCE).toBe("resolved");
  expect([...sam.faults, ...kim.faults]).toEqual([]);
});

test("an agent goes through the queue from the keyboard, until they turn the shortcuts off", async () => {
  const server = await testDesk();
  for (const customer of ["C001", "C002"])
    await (await server.talk(customer)).send("A person, please", call("transfer_to_human", { reason: "Asked" }));
  const { page, signIn, press } = await openConsole(server, { role: "agent" });
  await signIn();
  async function hit(key, sign) {
    await page.keyboard.press(key);
    await page.locator(sign).waitFor();
  }
  const closed = () => page.locator("dialog").waitFor({ state: "detached" });
  await page.locator(".entry").first().waitFor();
  await hit("j", ".thread h2:text('Alice')");
  await hit("m", "[aria-label='Assigned to Sam']");
  await hit("t", "dialog .muted");
  await page.keyboard.type("Late");
  await hit("Enter", ".team-bar .tagged");
  await closed();
  await hit("s", "dialog");
  await hit("Enter", "[data-view=snoozed] b");
  await closed();
  await hit("j", ".thread h2:text('Bob')");

  await hit("?", "dialog");
  await page.getByRole("switch").click();
  await press("Close");
  await closed();
  await page.keyboard.press("u");
  await press("Assign to me");
  await page.getByRole("button", { name: "Assigned to Sam" }).waitFor();
  expect((await server.admin("GET", "/conversations")).json.items).toMatchObject([
    { customer: { name: "Bob" }, is_urgent: false },
    { customer: { name: "Alice" }, assignee: { name: "Sam" }, tags: ["late"], snoozed_until: expect.any(String) },
  ]);
});

test("a file that is on its way outlasts typing in a second tab, and a note shows before any message", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  await server.admin("POST", `/conversations/${chat.id}/notes`, { text: "She phoned." });
  const { page, signIn } = await openConsole(server);
  await signIn();
  const other = await page.context().newPage();
  for (const tab of [page, other]) await tab.goto(`${server.origin}/console#/inbox/all/${chat.id}`);
  await page.getByRole("log").getByText("She phoned.").waitFor();

  await page.route("**/attachments?*", async (route) => {
    await other.locator("textarea").fill("Here it is.");
    await expect.poll(() => page.locator("textarea").inputValue(), PATIENCE).toBe("Here it is.");
    await route.continue();
  });
  await page.locator("[type=file]").setInputFiles({ name: "label.pdf", mimeType: "application/pdf", buffer: pdf() });
  for (const tab of [page, other]) await tab.getByRole("link", { name: "label.pdf" }).waitFor();
});
