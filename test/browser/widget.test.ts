import { EventEmitter, once } from "node:events";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { newPage, PHONE, seriousFaults } from "../support/browser.ts";
import { ROOT } from "../support/command.ts";
import { SECRET, testDesk } from "../support/server.ts";
import { demoShop, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { PATIENCE, visit } from "../support/widget.ts";

const threeCoffees = call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 3 }] });

test("an order by the Confirm button, with a reload between recap and receipt", async () => {
  const { page, open, write, press, shows, books } = await visit({ customer: "C001" });
  await shows("AI assistant", "header");
  await write("Three coffees, please", threeCoffees);
  await shows("€54.00", ".recap .total");
  expect(await seriousFaults(page)).toEqual([]);
  await open();
  await press("Confirm");
  await shows("G-1001", ".receipt");
  expect((await books()).chatOrders).toMatchObject([{ total: "54.00" }]);
  expect(await page.getByRole("button", { name: "Confirm" }).count()).toBe(0);
});

test("a message for which the conversation has no room starts a new one", async () => {
  const { write, shows, admin } = await visit({ customer: "C001", config: { limits: { conversation_messages: 2 } } });
  for (const word of ["One", "Two", "Three"]) {
    await write(`${word}?`, say(`${word} it is.`));
    await shows(`${word} it is.`);
  }
  const { items } = (await admin("GET", "/conversations?status=assistant")).json;
  expect(items.map(({ preview }) => preview)).toEqual(["Three?", "Two?"]);
});

test("a message outlives a dropped connection and a reload, and is answered once", async () => {
  const { page, open, write, shows, model } = await visit({ customer: "C001" });
  await page.context().setOffline(true);
  await write("Anyone there?", say("Yes, here."));
  await shows("Connection lost");
  await page.context().setOffline(false);
  await shows("Yes, here.");

  const cues = new EventEmitter();
  const [asked, reloaded] = [once(cues, "asked"), once(cues, "reloaded")];
  await write("A slow one", async () => {
    cues.emit("asked");
    await reloaded;
    return say("At last.");
  });
  await asked;
  await open();
  cues.emit("reloaded");
  await shows("At last.");
  await expect
    .poll(() => page.locator(".bubble").allTextContents(), PATIENCE)
    .toEqual(["Anyone there?", "Yes, here.", "A slow one", "At last."]);
  model.assertDone();
});

test("an approved refund and staff's reply arrive live, and what was read is not mailed", async () => {
  const { mailer, inbox } = await testMail();
  const { page, write, press, shows, admin, books, clock, desk } = await visit({ customer: "C001", mailer });
  await write("Refund 0102", call("process_refund", { order_id: "0102", amount: 216 }));
  await press("Confirm");
  await shows("approval", "footer");
  const [{ id, conversation_id }] = (await admin("GET", "/approvals")).json.items;
  await admin("POST", `/approvals/${id}/approve`);
  await shows("€216.00", ".receipt");
  expect((await books()).order("0102").refunded).toBe("216.00");

  await press("Talk to a person");
  await shows("T-1001");
  await press("Close the chat");
  await admin("POST", `/conversations/${conversation_id}/messages`, { text: "Hello Alice." });
  await shows("1", ".badge");
  const seen = page.waitForResponse((response) => response.url().endsWith("/seen") && response.status() === 204);
  await press("Open the chat, 1 unread");
  await Promise.all([shows("Hello Alice.", ".staff"), seen]);
  expect(await seriousFaults(page)).toEqual([]);
  clock.advance(5 * MINUTE);
  await desk.outbox.drain();
  expect(inbox).toEqual([]);
});

test("a guest's plain question gets its card from code once they sign in, and the header still names the AI", async () => {
  const mail = await testMail();
  const { page, write, press, shows } = await visit({ config: { plain_answers: true }, mailer: mail.mailer });
  await write("Where is order 0103?");
  await press("Sign in");
  await page.getByLabel("e-mail address").fill("alice@example.com");
  await page.keyboard.press("Enter");
  await expect.poll(() => mail.inbox.length, PATIENCE).toBe(1);
  await page.getByLabel("6-digit code").fill(mail.lastCode());
  await page.keyboard.press("Enter");
  await shows("6A20481937550", ".code .order");
  expect(await page.getByText("6A20481937550").count()).toBe(1);
  await shows("AI assistant", "header");
});

test("on a dark phone in French, a guest signs in by e-mail and picks up where they were", async () => {
  const mail = await testMail();
  const browser = { viewport: PHONE, colorScheme: "dark", locale: "fr" };
  const { page, open, write, press, shows } = await visit({ model: undefined, mailer: mail.mailer, browser });
  await write("Où est la commande 0103 ?");
  await shows("Menu automatique", ".guide");
  await press("Se connecter");
  await page.getByLabel("adresse e-mail").fill("alice@example.com");
  await press("Envoyer le code");
  await expect.poll(() => mail.inbox.length, PATIENCE).toBe(1);
  expect(await seriousFaults(page)).toEqual([]);
  // A phone reloads the page while its owner reads their mail.
  await page.getByLabel("Votre code").waitFor();
  await open();
  await page.getByLabel("Votre code").fill(mail.lastCode());
  await page.keyboard.press("Enter");
  await shows("6A20481937550");
  await open();
  await shows("6A20481937550", ".order");
  expect(await page.getByText("6A20481937550").count()).toBe(1);
  expect(await page.locator("dialog").evaluate((it) => ({ width: it.offsetWidth, height: it.offsetHeight }))).toEqual(
    PHONE,
  );
});

test("in guided mode, rows and buttons alone lead to an order", async () => {
  const { page, press, shows, books } = await visit({ customer: "C001", model: undefined });
  await press("What do you sell?");
  const grinder = page.getByRole("button", { name: "Moulin manuel €45.00" });
  await grinder.waitFor();
  expect(await page.getByText("Moulin manuel").count()).toBe(1);
  expect(await seriousFaults(page)).toEqual([]);
  await grinder.click();
  await press("2");
  await press("Confirm");
  await shows("G-1001", ".receipt");
  expect((await books()).chatOrders).toMatchObject([{ total: "90.00" }]);
  expect(await page.locator(".rows button").count()).toBe(0);
});

test("it starts in the page's language, follows the customer's, and returns to the page's for a new conversation", async () => {
  const { page, open, write, press, shows } = await visit({ customer: "C001", model: undefined, lang: "de-AT" });
  const language = () => page.locator(".widget").getAttribute("lang");
  expect(await language()).toBe("de-AT");
  await press("Was verkaufen Sie?");
  await shows("Moulin manuel", ".rows");
  await write("Ik wil graag weten waar mijn bestelling is");
  await expect.poll(language, PATIENCE).toBe("nl");

  // The conversation is held back, so the first paint has only what the browser remembers.
  await page.route(/\/events/, () => {});
  await open();
  expect(await language()).toBe("nl");
  await page.unrouteAll();
  await open();
  await press("Nieuw gesprek beginnen");
  await expect.poll(language, PATIENCE).toBe("de-AT");
});

test("an order's card and the best passage are shown beneath the reply, without a click", async () => {
  const browser = { viewport: PHONE, timezoneId: "America/Los_Angeles" };
  const file = demoShop();
  const order = file.orders.find(({ id }) => id === "0103");
  order.placed_at = "2026-03-01T00:30:00Z";
  order.parcels[0].url = "https://post.example/6A";
  const config = { help: `${ROOT}demo/help` };
  const { page, write, shows } = await visit({ customer: "C001", browser, lang: "de", file, config });
  const lookups = [call("lookup_order", { order_id: "0103" }), call("search_help", { query: "shipping costs" })];
  await write("Wo ist meine Bestellung?", ...lookups, say("Bitte sehr."));
  await shows("Unterwegs", ".order");
  await shows("01.03.2026", ".order");
  await shows(/7[.,]90/, ".passage[open]");
  expect(await page.locator(".order a").getAttribute("href")).toBe("https://post.example/6A");
  expect(await seriousFaults(page)).toEqual([]);
});

test("a guided message with no text gets no bubble", async () => {
  const buttons = [{ label: "Onward", choice: { kind: "menu" } }];
  const modules = [{ name: "guide", guide: (turn) => turn.say("", { intent: "other", buttons }) }];
  const { page, write, shows } = await visit({ model: undefined, modules });
  await write("Hello");
  await shows("Onward", ".choices");
  expect(await page.locator(".bubble").allTextContents()).toEqual(["Hello"]);
});

test("once the shop signs a customer out, their conversation is gone from the page", async () => {
  const { page, shop, open, write, shows } = await visit({ customer: "C001" });
  await write("A secret", say("Noted."));
  await shows("Noted.");
  shop.token = "";
  await open();
  await shows("How can we help?");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("token");
});

test("hostile text stays text, whoever wrote it", async () => {
  const { page, write, shows, admin } = await visit();
  const hostile = (who) => `<img src=x onerror="document.title='hit'"> [${who}](javascript:alert(1))`;
  await write(hostile("customer"), say(hostile("model")));
  await shows(hostile("model"));
  const { id } = await page.evaluate(() => JSON.parse(Object.values(localStorage)[0]));
  await admin("POST", `/conversations/${id}/messages`, { text: hostile("staff") });
  await shows(hostile("staff"));
  expect([await page.locator("dialog :is(img, a)").count(), await page.title()]).toEqual([0, "Shop"]);
});

test("a site that is not listed gets no widget", async () => {
  const { page, siteUrl } = await visit({ isAllowed: false });
  await Promise.all([page.waitForEvent("console", (line) => line.text().startsWith("Guichet:")), page.goto(siteUrl)]);
  expect(await page.getByRole("button").count()).toBe(0);
});

test("in the demo shop, the keyboard alone places an order", async () => {
  const { origin, books } = await testDesk({ model: undefined, server: { demo: { secret: SECRET } } });
  const page = await newPage();
  const focused = () =>
    page.evaluate(() => document.querySelector("guichet-widget").shadowRoot.activeElement?.className);
  await page.goto(origin);
  await page.locator(".launcher").waitFor();
  await Promise.all([page.waitForResponse(/sign-in/), page.getByLabel("Act as").press("A")]);
  await page.locator(".launcher").press("Enter");
  await page.locator("textarea:focus").pressSequentially("two dark chocolates\n");
  await page.locator(".primary:enabled").waitFor();
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await page.locator(".receipt").waitFor();
  await page.keyboard.press("Escape");
  await expect.poll(focused, PATIENCE).toBe("launcher");
  expect((await books()).chatOrders).toMatchObject([{ total: "9.00" }]);
});
