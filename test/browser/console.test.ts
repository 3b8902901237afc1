import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { newPage, seriousFaults } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { filesOf, pdf, picture } from "../support/files.ts";
import { SECRET, testDesk } from "../support/server.ts";
import { testMail } from "../support/smtp.ts";

const bigRefund = call("process_refund", { order_id: "0102", amount: 216 });
const AMBIGUOUS_CSV = 'sku,name,price,stock\nTHE,Thé vert,"1,234",3\n';

test("staff see the order's card that the customer saw", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  await chat.send("Where is 0103?", call("lookup_order", { order_id: "0103" }), say("Here it is."));
  await chat.send("A person, please", call("transfer_to_human", { reason: "Asked" }));
  const { page, signIn, follow } = await openConsole(server);
  await signIn();
  await follow("Alice");
  expect(await page.locator(".lookup").textContent()).toMatch(/0103.*Shipped.*€22\.20.*6A20481937550/);
});

test("an agent sees the customer's photo on the approval, and answers with files", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  const customer = filesOf(server, chat);
  const photo = await customer.upload(await picture(900, 600).jpeg().toBuffer(), "broken.jpg");
  server.model.play(say("What happened?"));
  await chat.post("/messages", { text: "", attachments: [photo.id] });
  await chat.confirm(await chat.send("Refund 0102", bigRefund));

  const { page, faults, signIn, follow, press } = await openConsole(server, { role: "agent" });
  await signIn();
  await follow("Approvals");
  await press("Enlarge broken.jpg", ".request");
  await expect.poll(() => page.locator("dialog img").evaluate((image) => image.naturalWidth), PATIENCE).toBe(900);
  const [download] = await Promise.all([page.waitForEvent("download"), follow("Download")]);
  expect(download.suggestedFilename()).toBe("broken.jpg");
  await press("Close", "dialog");

  await page.locator(".request header a").click();
  await page.locator(".message[data-by=user] img").waitFor();
  const png = [...(await picture().png().toBuffer())];
  await page.locator("input[type=file]").setInputFiles([
    { name: "invoice.pdf", mimeType: "application/pdf", buffer: pdf() },
    { name: "page.png", mimeType: "image/png", buffer: Buffer.from("<html></html>") },
  ]);
  await page.getByRole("alert").getByText("page.png").waitFor();
  for (const name of ["pasted.png", "dropped.png", "mistake.png"]) {
    await page.locator("textarea").evaluate(
      (textarea, { name, png }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(png)], name));
        const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        textarea.dispatchEvent(name === "pasted.png" ? new ClipboardEvent("paste", init) : new DragEvent("drop", init));
      },
      { name, png },
    );
  }
  await press("Remove mistake.png");
  await follow("Trace");
  await page.locator(".thread").getByRole("link", { name: "Conversation" }).click();
  await press("Enlarge pasted.png");
  await press("Close", "dialog");
  expect(await seriousFaults(page)).toEqual([]);
  await press("Send");
  await page.locator(".message[data-by=staff]").getByRole("link", { name: "invoice.pdf" }).waitFor();
  await page.locator(".composer .attachments").waitFor({ state: "detached" });

  const { attachments } = (await chat.transcript()).messages.at(-1);
  expect(attachments.map(({ name }) => name)).toEqual(["invoice.pdf", "pasted.png", "dropped.png"]);
  expect((await customer.download(attachments[0])).bytes).toEqual(pdf());
  expect(faults).toEqual([]);
});

test("an agent approves a refund that arrives live, then pays it back", async () => {
  const server = await testDesk();
  const { page, signIn, follow, press } = await openConsole(server, { role: "agent" });
  await signIn();
  await follow("Approvals");
  await page.getByText("Nothing to approve").waitFor();
  const chat = await server.talk("C001");
  await chat.confirm(await chat.send("Refund 0102", bigRefund));
  await press("Approve");
  expect((await server.books()).order("0102").refunded).toBe("0.00");
  await press("Approve", "dialog");
  await follow("Decided");
  await page.getByText("by Sam").waitFor();
  expect((await server.books()).order("0102").refunded).toBe("216.00");

  await follow("Tasks");
  await press("Paid back");
  await press("Paid back", "dialog");
  await page.getByText("Nothing to do").waitFor();
  expect((await server.admin("GET", "/tasks?status=done")).json.items).toMatchObject([{ done: { by: "Sam" } }]);
  expect(await page.getByRole("link", { name: "Import" }).count()).toBe(0);
});

test("a hand-off from the widget is answered live, both ways, and what a guest writes stays text", async () => {
  const server = await testDesk({ server: { demo: { secret: SECRET } } });
  const { page, faults, signIn, follow, press } = await openConsole(server);
  await signIn();
  const shop = await newPage();
  const write = (text) =>
    shop
      .locator("textarea")
      .fill(text)
      .then(() => shop.keyboard.press("Enter"));
  const hostile = `<img src=x onerror="document.title='hit'">`;
  await shop.goto(server.origin);
  await shop.locator(".launcher").click();
  server.model.play(call("transfer_to_human", { reason: hostile }));
  await write(hostile);

  await follow("Guest");
  await page.getByRole("textbox", { name: "Reply to Guest" }).fill("Hello, this is Sam.");
  await press("Send");
  await shop.locator(".staff").getByText("Hello, this is Sam.").waitFor();
  await write("Hello Sam!");
  await page.getByRole("log").getByText("Hello Sam!").waitFor();
  expect(await page.getByRole("log").getByText(hostile).count()).toBe(1);
  expect([await page.locator("main img").count(), faults]).toEqual([0, []]);

  await press("Resolve");
  await press("Resolve anyway");
  await page.getByText("Nobody is waiting").waitFor();
  expect((await server.books()).tickets).toMatchObject([{ status: "resolved" }]);
  server.model.assertDone();
});

test("an owner tries the widget from Settings, and staff see the address that the guest leaves", async () => {
  const server = await testDesk({ model: undefined, mailer: (await testMail()).mailer });
  expect((await server.http("GET", "/v1/admin/widget-preview")).status).toBe(401);
  const { page, signIn, follow } = await openConsole(server);
  await signIn();
  await follow("Settings");
  await follow("Widget");
  const [preview] = await Promise.all([page.waitForEvent("popup"), follow("Try it as a guest")]);
  await preview.getByRole("button", { name: "Talk to a person" }).click();
  await preview.getByLabel("Get the answer by e-mail").fill("chef@example.com");
  await Promise.all([preview.waitForResponse(/reply-address/), preview.keyboard.press("Enter")]);
  await page.bringToFront();
  await follow("Inbox");
  await follow(/^Guest/);
  await page.locator(".context").getByText("chef@example.com").waitFor();
});

test("a dropped file asks what is ambiguous, is previewed, and changes the shop only once published", async () => {
  const server = await testDesk();
  const { page, signIn, follow, press, dropFile } = await openConsole(server);
  await signIn();
  await follow("Import");
  await dropFile(AMBIGUOUS_CSV);
  await press("Point: 1,234.50");
  await page.getByRole("row", { name: "Products 1 0 0" }).waitFor();
  expect((await server.books()).product("THE")).toBeUndefined();
  await press("Publish");
  await page.getByText("Published.").waitFor();
  expect((await server.books()).product("THE")).toMatchObject({ name: "Thé vert", price: "1234.00" });
});

test("a shop whose currency was only assumed is asked for it before a file is published", async () => {
  const server = await testDesk({ file: { products: [{ sku: "THE", name: "Thé vert", price: 4 }] } });
  const { page, signIn, follow, press, dropFile } = await openConsole(server);
  await signIn();
  await follow("Import");
  await dropFile("sku,name,price\nTHE,Thé vert,4\n");
  await page.locator(".question").getByLabel("Currency").selectOption("USD");
  await press("Publish");
  await page.getByText("Published.").waitFor();
  expect((await server.books()).currency).toBe("USD");
});

test("a refund whose answer is lost on the way is made once, however often it is sent", async () => {
  const server = await testDesk();
  const { page, signIn, follow, press } = await openConsole(server);
  await signIn();
  await follow("Customers");
  await follow("Alice");
  const card = '.order[aria-label="Order 0100"]';
  await page.locator(`${card} summary`).click();
  await press("Refund", card);
  async function preview(amount) {
    await page.getByLabel("Amount").fill(amount);
    await press("Continue", "dialog");
  }
  await preview("500");
  await page.getByRole("alert").getByText("€99.00").waitFor();
  await preview("19,50");
  await page.route("**/order-actions", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press("Confirm", "dialog");
  await page.getByRole("alert").getByText("cannot be reached").waitFor();

  // They give up on the dialog, and start over.
  await page.keyboard.press("Escape");
  await press("Refund", card);
  await page.getByRole("alert").getByText("may have been done").waitFor();
  await press("Confirm", "dialog");
  await page.getByText("It is booked").waitFor();
  expect((await server.books()).order("0100").refunded).toBe("19.50");
  await page.locator(".entries").getByText("by Sam").waitFor();
});

test("a reply goes again under the same key, and an edited or a new one under another", async () => {
  const server = await testDesk({ model: undefined });
  await (await server.talk("C001")).send("I want to talk to a person");
  const { page, signIn, follow, press } = await openConsole(server);
  await signIn();
  await follow("Alice");
  const keys = [];
  await page.route("**/messages", (route) =>
    keys.push(route.request().headers()["idempotency-key"]) <= 3 ? route.abort() : route.continue(),
  );
  const box = page.getByRole("textbox", { name: /Reply to/ });
  async function send(text) {
    if (text) await box.fill(text);
    await Promise.all([page.waitForRequest("**/messages"), press("Send")]);
    await page.locator(".composer [aria-busy=false]").waitFor();
  }
  await send("On it.");
  for (const tab of ["Trace", /^Conversation$/]) await follow(tab);
  await send();
  await send("On it now.");
  await send("On it now. ");
  await send("On it now.");
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 2, 4]);
});
