import { expect, test } from "vitest";
import { demoMail } from "../../src/cli/demo/mail/index.ts";
import { newPage, PHONE, seriousFaults } from "../support/browser.ts";
import { linkIn, mailDesk } from "../support/mail.ts";
import { SECRET, testDesk } from "../support/server.ts";
import { demoShop } from "../support/shop.ts";
import { hire, PASSWORD } from "../support/staff.ts";

const PATIENCE = { timeout: 20_000 };
const REFUND_ASKED = { subject: "Order 0106", text: "Please refund order 0106" };

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

async function patientPage(options = {}) {
  const page = await newPage(options);
  page.context().setDefaultTimeout(PATIENCE.timeout);
  return page;
}

test("in the demo's mailbox, a sample mail leads to a link, whose button refunds", async () => {
  const printed = [];
  const file = demoShop();
  file.orders.find(({ id }) => id === "0106").delivered_at = new Date().toISOString();
  const { origin, books } = await testDesk({
    file,
    model: undefined,
    config: { problems: { damaged: { photo: true, up_to: 50 } } },
    server: { demo: { secret: SECRET } },
    modules: [demoMail((...lines) => printed.push(...lines))],
  });
  const page = await patientPage();
  await page.goto(`${origin}/demo/mailbox`);
  await press(page, "Arrived broken");
  await expect.poll(() => page.locator("#new textarea").inputValue(), PATIENCE).toContain("0106");
  await press(page.locator("#new"), "Send");
  const link = page.frameLocator("iframe").locator("a[target]", { hasText: "Review and confirm" });
  const [confirmation] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await confirmation.getByText("€30.00").waitFor();
  expect(await seriousFaults(confirmation)).toEqual([]);
  expect((await books()).order("0106").refunded).toBe("0.00");
  await press(confirmation, "Confirm");
  await confirmation.locator(".receipt").waitFor();
  expect((await books()).order("0106").refunded).toBe("30.00");

  await confirmation.close();
  const thread = page.locator("#threads section");
  await thread.locator(".received").nth(1).waitFor();
  await thread.getByText("Reply", { exact: true }).click();
  await thread.getByLabel("Message").fill("Where is order 0103?");
  await press(thread, "Send");
  await thread.frameLocator("iframe >> nth=2").getByText("6A20481937550").waitFor();
  expect(await thread.count()).toBe(1);
  expect(await seriousFaults(page)).toEqual([]);
  expect(printed).toContain("E-mail to alice@example.com: Re: Arrived broken");
});

test("the chat link opens a customer's conversation or a guest's, through a reload", async () => {
  const server = await mailDesk({ model: undefined });
  const [recap] = await server.write(REFUND_ASKED);
  const [guestAnswer] = await server.write({ from: "zoe@example.org", text: "I want to talk to a person" });
  const page = await patientPage({ viewport: PHONE });
  await page.goto(linkIn(recap, "chat"));
  await page.locator(".primary:enabled").waitFor();
  await page.reload();
  await page.locator(".primary:enabled").waitFor();
  expect(await page.locator(".recap").textContent()).toContain("Visa 4242");
  expect(await seriousFaults(page)).toEqual([]);
  await press(page, "Confirm");
  await page.locator(".receipt").waitFor();
  expect((await server.books()).order("0106").refunded).toBe("30.00");

  await page.goto(linkIn(guestAnswer, "chat"));
  await page.locator(".log").getByText("talk to a person").waitFor();
  await page.reload();
  await page.locator(".log").getByText("talk to a person").waitFor();
  expect(await page.locator(".log").textContent()).not.toContain("0106");
  await page.locator("textarea").fill("It is about a gift.");
  await page.locator(".composer button").click();
  const guestWords = async () => {
    const { address, messages } = await server.shown();
    return [address, messages.findLast(({ by }) => by === "user").text];
  };
  await expect.poll(guestWords, PATIENCE).toEqual(["zoe@example.org", "It is about a gift."]);
});

test("staff read a whole mail, see a bounce, sort what was set aside, and write first", async () => {
  const server = await mailDesk({ model: undefined });
  const [answer] = await server.write({
    from: "zoe@example.org",
    html: `<p>See &lt;b&gt;this&lt;/b&gt;</p><img src="${server.origin}/pixel.png"><blockquote>Earlier words</blockquote>`,
    attachments: [{ filename: "sizes.csv", content: "a,b" }],
  });
  await server.write({
    from: "mailer-daemon@example.org",
    subject: "Mailbox full",
    text: `Message-ID: ${answer.messageId}`,
  });
  await server.write({ from: "news@example.org", subject: "Beans", text: "Buy", headers: { "List-Id": "<news>" } });

  const { email } = await hire(server, "Sam");
  const page = await patientPage();
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const [dialog, log] = [page.locator("dialog"), page.getByRole("log")];
  const follow = (name) => page.getByRole("link", { name }).first().click();
  await page.goto(`${server.origin}/console`);
  await page.locator("[name=email]").fill(email);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await follow("zoe@example.org");
  await log.getByText("Not delivered to zoe@example.org").waitFor();
  await page.getByText("The sender is not verified.").waitFor();
  await page.getByText("Your reply leaves at once for zoe@example.org.").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), follow("sizes.csv")]);
  expect(download.suggestedFilename()).toBe("sizes.csv");
  expect(await seriousFaults(page)).toEqual([]);
  await press(log.locator(".origin"), "Show the whole message");
  expect(await dialog.locator(".said").textContent()).toMatch(/See <b>this<\/b>\s+> Earlier words/);
  expect(await seriousFaults(page)).toEqual([]);
  expect(requested.filter((url) => url.includes("pixel"))).toEqual([]);
  await press(dialog, "Close");

  await follow("Set aside");
  await follow("Mailbox full");
  await press(page, "Delete");
  await press(dialog, "Delete");
  await page.getByText("Pick a message").waitFor();
  await follow("Beans");
  await press(page, "Take up");
  await log.getByText("the team took it up").waitFor();
  expect(await server.setAside()).toEqual([]);

  await page.goto(`${server.origin}/console#/customers/C002`);
  await page.locator(".page").getByRole("button", { name: "Write an e-mail" }).click();
  await dialog.getByLabel("Subject").fill("Your order");
  await dialog.getByLabel("Message").fill("It will be a day late.");
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route("**/v1/admin/conversations", loseAnswer, { times: 1 });
  await press(dialog, "Send");
  await dialog.getByRole("alert").waitFor();
  await press(dialog, "Send");
  await log.getByText("It will be a day late.").waitFor();
  await server.settle();
  expect(server.inbox.slice(1)).toMatchObject([{ to: ["bob@example.com"], subject: "Your order" }]);
});
