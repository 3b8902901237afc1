// What the widget shows beside words: files, cards, and the shop's own texts.
import { readFile } from "node:fs/promises";
import { call, say } from "guichet/testing";
import sharp from "sharp";
import { expect, test } from "vitest";
import { PHONE, seriousFaults } from "../support/browser.ts";
import { ADMIN_TOKEN } from "../support/server.ts";
import { DAY, demoShop } from "../support/shop.ts";
import { PATIENCE, visit } from "../support/widget.ts";

const PDF = Buffer.from("%PDF-1.4\n1 0 obj<<>>endobj\ntrailer<<>>\n%%EOF\n");
const jpeg = await sharp({ create: { width: 64, height: 48, channels: 3, background: "#8a4526" } })
  .jpeg()
  .toBuffer();
const photo = (name) => ({ name, mimeType: "image/jpeg", buffer: jpeg });
const widthsOf = (images) => images.evaluateAll((all) => all.map((image) => image.naturalWidth));

/** Fires a paste or a drop that holds one file. */
function hand(target, how, { name, buffer }) {
  return target.evaluate(
    (element, { how, name, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    { how, name, bytes: [...buffer] },
  );
}

test("on a phone, a photo of the damage leads to a replacement", async () => {
  const config = { problems: { damaged: { remedies: ["replace"], photo: true } } };
  const browser = { viewport: PHONE, hasTouch: true, isMobile: true };
  const file = demoShop();
  file.orders.find(({ id }) => id === "0100").delivered_at = new Date(Date.now() - DAY).toISOString();
  const { page, write, press, shows, books, admin } = await visit({ customer: "C001", file, config, browser });
  const items = [{ sku: "MOULIN", quantity: 1 }];
  const claim = call("report_problem", { order_id: "0100", problem: "damaged", items, remedy: "replace" });
  const stock = async () => (await books()).product("MOULIN").stock;
  const before = await stock();

  await write("My grinder arrived broken", claim, say("Please send a photo."));
  await shows("Please send a photo.");
  expect(await page.locator(".recap").count()).toBe(0);
  const [camera] = await Promise.all([page.waitForEvent("filechooser"), press("Take a photo")]);
  await camera.setFiles(photo("grinder.jpg"));
  await write("", claim);
  await shows("Moulin manuel", ".recap");
  expect(await seriousFaults(page)).toEqual([]);
  await press("Confirm");
  await shows("0100", ".receipt");
  expect(await stock()).toBe(before - 1);
  expect((await admin("GET", "/tasks")).json.items).toMatchObject([{ kind: "ship_replacement", order_id: "0100" }]);
  expect((await books()).order("0100").refunded).toBe("0.00");

  await write("Has it left?", call("lookup_order", { order_id: "0100" }), say("Here is your order."));
  await shows("1 × Moulin manuel Not shipped yet", ".order");
});

test("files come by picker, paste and drop, a bad one is named, and staff's file comes back", async () => {
  const { page, open, press, shows, saved, model, origin, admin } = await visit();
  await page
    .locator("input[multiple]")
    .setInputFiles([
      photo("first.jpg"),
      photo("mistake.jpg"),
      { name: "page.jpg", mimeType: "image/jpeg", buffer: Buffer.from("<html><script>alert(1)</script></html>") },
    ]);
  await shows("page.jpg", ".refusals");
  await press("Remove mistake.jpg");
  expect(await seriousFaults(page)).toEqual([]);
  await hand(page.locator("textarea"), "paste", photo("pasted.jpg"));

  // Send is pressed while the last file cannot leave yet.
  await page.context().setOffline(true);
  await hand(page.locator(".log"), "drop", { name: "bill.pdf", buffer: PDF });
  await page.getByRole("progressbar", { name: "bill.pdf" }).waitFor();
  model.play(say("Thank you."));
  await press("Send");
  await page.context().setOffline(false);
  await shows("Thank you.");
  const { id } = await saved();
  expect((await admin("GET", `/conversations/${id}`)).json.messages[0]).toMatchObject({
    text: "",
    attachments: [{ name: "first.jpg" }, { name: "pasted.jpg" }, { name: "bill.pdf" }],
  });

  const upload = await fetch(`${origin}/v1/admin/conversations/${id}/attachments?name=label.pdf`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    body: PDF,
  });
  await admin("POST", `/conversations/${id}/messages`, { text: "", attachments: [(await upload.json()).id] });
  await open();
  await page.locator(".photo").first().scrollIntoViewIfNeeded();
  await expect.poll(() => widthsOf(page.locator(".user .photo img")), PATIENCE).toEqual([64, 64]);
  const [download] = await Promise.all([page.waitForEvent("download"), press("label.pdf")]);
  expect([download.suggestedFilename(), await readFile(await download.path())]).toEqual(["label.pdf", PDF]);
  expect(await seriousFaults(page)).toEqual([]);
});

test("the shop's own logo, texts and links, and product cards whose picture may be broken", async () => {
  function withSite(site) {
    const file = demoShop();
    const product = (sku) => file.products.find((it) => it.sku === sku);
    Object.assign(product("CAFE-1KG"), { image: `${site}/coffee.svg`, url: `${site}/coffee` });
    Object.assign(product("DECA-250"), { image: `${site}/gone.png` });
    const widget = {
      logo: `${site}/logo.svg`,
      greeting: { en: "Welcome!", de: "Grüß Gott!" },
      starters: [{ en: "Which coffee?", de: "Welcher Kaffee?" }],
      privacy_url: { en: `${site}/privacy`, de: `${site}/datenschutz` },
    };
    return { file, config: { widget, withdrawal: { days: 14 } } };
  }
  const browser = { viewport: PHONE, colorScheme: "dark" };
  const { page, press, shows, model, origin, siteUrl, shop } = await visit({
    customer: "C001",
    lang: "de",
    browser,
    withSite,
  });
  const href = (name) => page.getByRole("link", { name }).getAttribute("href");
  await shows("Grüß Gott!");
  await shows("KI-Assistent", ".welcome");
  expect(await page.locator(".welcome button").count()).toBe(1);
  expect(await href("Datenschutz")).toBe(`${siteUrl}/datenschutz`);
  await expect
    .poll(() => href("Vertrag widerrufen"), PATIENCE)
    .toBe(`${origin}/withdraw?locale=de#token=${shop.token}`);

  model.play(...["CAFE-1KG", "DECA-250"].map((sku) => call("check_stock", { sku })), say("Bitte sehr."));
  await press("Welcher Kaffee?");
  await expect.poll(() => page.locator(".product").count(), PATIENCE).toBe(2);
  await expect.poll(() => widthsOf(page.locator("dialog img")), PATIENCE).toEqual([150, 150]);
  expect(await page.locator(".product a").first().getAttribute("href")).toBe(`${siteUrl}/coffee`);
  expect(await seriousFaults(page)).toEqual([]);
});
