// The widget when things take time: staff who are away, a slow model, a lost network, another browser.
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { PHONE, seriousFaults } from "../support/browser.ts";
import { DAY } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { PATIENCE, visit } from "../support/widget.ts";

const handOff = call("transfer_to_human", { reason: "A wet parcel" });

test("a guest cuts a slow turn short for a person, goes on meanwhile, starts over, and still gets the answer", async () => {
  const { mailer } = await testMail();
  const { page, open, write, press, shows, saved, admin, books } = await visit({ mailer });
  await write("My parcel is wet", () => new Promise(() => {}));
  await press("Talk to a person");
  await shows("T-1001", ".receipt");

  await press("Use the assistant meanwhile");
  await shows("AI assistant", "header");
  await write("Do you sell tea?", say("Only coffee."));
  await shows("Only coffee.");
  await shows("T-1001", "footer");
  await press("Get the answer by e-mail");
  await page.getByLabel("Get the answer by e-mail").fill("guest@example.com");
  await press("Save");
  await shows("comes by e-mail", "footer");

  const { id } = await saved();
  await press("Start a new conversation");
  await shows("My parcel is wet", ".others");
  expect(await seriousFaults(page)).toEqual([]);
  await admin("POST", `/conversations/${id}/messages`, { text: "We are sending another." });
  await admin("POST", `/conversations/${id}/resolve`);
  await page.reload();
  await press("Open the chat, 1 unread");
  await page.getByRole("button", { name: "My parcel is wet" }).click();
  await shows("We are sending another.", ".staff");
  await open();
  await shows("T-1001", ".entry.code >> nth=-1");
  expect((await books()).tickets).toMatchObject([{ status: "resolved" }]);
});

test("a customer's conversation follows them to a browser where they sign in by code, until they sign out", async () => {
  const mail = await testMail();
  const home = await visit({ customer: "C001", mailer: mail.mailer });
  await home.write("My parcel is wet", handOff);
  await home.shows("T-1001");
  const work = await home.anotherBrowser();
  await work.shows("My parcel is wet", ".log");

  home.shop.token = "";
  const library = await home.anotherBrowser();
  await library.press("Sign in");
  await library.page.getByLabel("e-mail address").fill("alice@example.com");
  await library.press("Send the code");
  await expect.poll(() => mail.inbox.length, PATIENCE).toBe(1);
  await library.page.getByLabel("6-digit code").fill(mail.lastCode());
  await library.page.keyboard.press("Enter");
  await library.shows("My parcel is wet", ".log");
  await library.write("It is the big one");
  for (const browser of [home, work]) await browser.shows("It is the big one");

  const { id, token, session } = await library.saved();
  await library.page.locator("textarea").fill("Not sent yet");
  await library.press("Sign out");
  await library.shows("How can we help?");
  expect(await library.page.locator("textarea").inputValue()).toBe("");
  expect(await library.saved()).toEqual({});
  const statusOf = async (path, token) => (await home.http("GET", `/v1/conversations${path}`, { token })).status;
  await expect
    .poll(() => Promise.all([statusOf(`/${id}`, token), statusOf("", session)]), PATIENCE)
    .toEqual([401, 401]);
  await home.admin("POST", `/conversations/${id}/messages`, { text: "Hello Alice." });
  await home.shows("Hello Alice.");

  // The token expires, and the shop's JWT gets another.
  home.clock.advance(9 * DAY);
  await home.write("Any news?");
  await work.shows("Any news?");
});

test("Confirm outlives a lost network, a lost answer and a reload, and orders once", async () => {
  const { page, open, write, press, shows, books } = await visit({ customer: "C001" });
  await write("Three coffees", call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 3 }] }));
  await page.locator(".recap .primary:enabled").waitFor();
  await page.context().setOffline(true);
  await press("Confirm");
  await shows("Connection lost");
  await page.route(/confirm$/, (route) => route.fetch().then(() => route.abort()));
  const lost = page.waitForEvent("requestfailed", async () => (await books()).chatOrders.length > 0);
  await page.context().setOffline(false);
  await lost;

  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await Promise.all([page.waitForResponse(/confirm$/), open()]);
  await shows("G-1001", ".receipt");
  expect((await books()).chatOrders).toHaveLength(1);
  expect(await page.locator(".receipt, .trouble").count()).toBe(1);
});

test("on a phone, Back closes the widget, and the shop's own history is as it was", async () => {
  const { page, press } = await visit({ browser: { viewport: PHONE } });
  const where = () => page.evaluate(() => [location.pathname, history.state, window.heard]);
  const closed = () => page.locator("dialog").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await expect.poll(() => page.evaluate(() => history.state), PATIENCE).toBeNull();
  await page.evaluate(() => {
    window.heard = 0;
    addEventListener("popstate", () => window.heard++);
    history.pushState({ page: "cart" }, "", "/cart");
  });

  await press("Open the chat");
  await page.goBack();
  await closed();
  expect(await where()).toEqual(["/cart", { page: "cart" }, 0]);

  await press("Open the chat");
  await page.locator("header").getByRole("button", { name: "Close the chat" }).click();
  await expect.poll(where, PATIENCE).toEqual(["/cart", { page: "cart" }, 0]);
  await page.goBack();
  expect(await where()).toEqual(["/", null, 1]);
});
