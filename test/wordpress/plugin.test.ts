import { readdirSync, readFileSync } from "node:fs";
import { call, say } from "guichet/testing";
import { decodeJwt } from "jose";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { newPage } from "../support/browser.ts";
import { loopback } from "../support/loopback.ts";
import { SECRET, testDesk } from "../support/server.ts";
import { demoShop, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { PATIENCE } from "../support/widget.ts";
import { PASSWORD, PLUGIN, run, startWordPress } from "../support/wordpress.ts";
import { carelessCache } from "../support/wordpress-cache.ts";

const ALICES_PARCEL = "6A20481937550";
const TOKEN_PATH = "/shop/?guichet-token";

let wordpress;
beforeAll(async () => {
  wordpress = await startWordPress();
});
afterAll(() => wordpress?.stop());
afterEach(() => expect(wordpress.notices()).toEqual([]));

/** A browser, and WordPress behind a cache. The desk has the demo shop, whose Alice and Bob have WordPress's ids. */
async function visitShop({ isStoring = true, ...options } = {}) {
  const cache = await carelessCache(wordpress.origin, { isStoring });
  const file = JSON.parse(JSON.stringify(demoShop()).replaceAll('"C001"', '"2"').replaceAll('"C002"', '"3"'));
  const desk = await testDesk({ file, config: { origins: [cache.origin] }, ...options });
  const page = await newPage();
  page.context().setDefaultTimeout(PATIENCE.timeout);
  const home = `${cache.origin}/shop/`;
  async function signIn(log, at = home) {
    const answer = await page.request.post(`${at}wp-login.php`, { form: { log, pwd: PASSWORD }, maxRedirects: 0 });
    expect(answer.status()).toBe(302);
  }
  return { cache, desk, page, home, signIn };
}

test("on one cached page, Alice sees her order, and Bob and a guest at the same computer never do", async () => {
  const { cache, desk, page, home, signIn } = await visitShop({ mailer: (await testMail()).mailer });
  wordpress.define({ GUICHET_URL: `${desk.origin}/`, GUICHET_SECRET: SECRET });
  const chat = page.locator("dialog");
  const saved = () => page.evaluate(() => JSON.parse(Object.values(localStorage)[0]));
  const comeBackToTab = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  const tokenAnswers = () => cache.passed.filter(({ url }) => url === TOKEN_PATH);
  async function askForAlicesOrder(reply) {
    desk.model.play(call("lookup_order", { order_id: "0103" }), say(reply));
    await page.locator("textarea").fill("Where is order 0103?");
    await page.locator(".composer button").click();
    await chat.locator(".bubble", { hasText: reply }).waitFor();
    await expect.poll(async () => (await saved()).outgoing, PATIENCE).toBeUndefined();
    const { customer_id, messages } = await desk.resume(await saved()).transcript();
    return { customer: customer_id, isShown: JSON.stringify(messages).includes(ALICES_PARCEL) };
  }

  // The cache takes its copy from Alice's visit, and a closed widget asks WordPress nothing.
  await signIn("alice");
  await page.goto(home);
  await page.locator(".launcher").waitFor();
  expect(tokenAnswers()).toEqual([]);
  const guestsPage = await (await fetch(`${home}?uncached`)).text();
  expect(String(cache.stored.get("/shop/").body).replace(" logged-in", "")).toBe(guestsPage);

  await page.locator(".launcher").click();
  expect(await askForAlicesOrder("Here it is.")).toEqual({ customer: "2", isShown: true });
  await chat.locator(".order", { hasText: ALICES_PARCEL }).waitFor();
  const alices = desk.resume(await saved());
  const [{ body, headers }] = tokenAnswers();
  expect(headers["cache-control"]).toContain("no-store");
  expect(decodeJwt(JSON.parse(body).token).exp * 1000).toBeLessThanOrEqual(Date.now() + 5 * MINUTE);

  // Bob signs in elsewhere, while her tab is still open.
  await signIn("bob");
  await comeBackToTab();
  await chat.locator(".order").waitFor({ state: "detached" });
  await expect.poll(async () => (await alices.get()).status, PATIENCE).toBe(401);
  await page.reload();
  await page.locator(".launcher").click();
  expect(await askForAlicesOrder("Sorry, Bob.")).toEqual({ customer: "3", isShown: false });
  const bobs = desk.resume(await saved());

  // He signs out, and leaves the browser on WordPress's own form.
  await page.goto(`${home}wp-login.php?action=logout`);
  await page.getByRole("link", { name: "log out" }).click();
  await expect.poll(async () => (await bobs.get()).status, PATIENCE).toBe(401);

  await page.goto(home);
  await page.locator(".launcher").click();
  expect(await askForAlicesOrder("Sorry, stranger.")).toEqual({ customer: null, isShown: false });

  // The sign-in by e-mail is still there after a look at another tab.
  await chat.getByRole("button", { name: "Sign in" }).click();
  await Promise.all([page.waitForEvent("requestfinished", (it) => it.url().endsWith(TOKEN_PATH)), comeBackToTab()]);
  await chat.locator("[type=email]").fill("alice@example.com");

  // A guest keeps their conversation while WordPress is down, and takes it along when they sign in.
  const { id } = await saved();
  await page.route(`**${TOKEN_PATH}`, (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.reload();
  await page.locator(".launcher").click();
  await chat.getByText("Sorry, stranger.").waitFor();
  await signIn("alice");
  await comeBackToTab();
  await expect.poll(saved, PATIENCE).toMatchObject({ id, shopCustomer: "2" });
  expect(cache.passed.filter(({ url }) => url === "/shop/")).toHaveLength(1);
});

test("no other origin and no GET is given a token, and a desk that hangs does not hold up the page", async () => {
  const { cache, page, home, signIn } = await visitShop();
  const silentDesk = await loopback(() => {});
  wordpress.define({ GUICHET_URL: silentDesk.origin, GUICHET_SECRET: SECRET });
  const other = await loopback((_, response) => response.setHeader("content-type", "text/html").end("Another site"));
  const ask = (method) =>
    page.evaluate(
      async ([url, method]) => {
        const response = await fetch(url, { method, credentials: "include" });
        return { status: response.status, token: (await response.json()).token };
      },
      [cache.origin + TOKEN_PATH, method],
    );

  await signIn("alice");
  const askedForWidget = page.waitForRequest(`${silentDesk.origin}/widget.js`);
  await page.goto(home, { waitUntil: "load" });
  await askedForWidget;
  expect(decodeJwt((await ask("POST")).token).sub).toBe("2");
  expect(await ask("GET")).toEqual({ status: 405 });

  // Cookies do not go by port, so the browser sends Alice's from there too.
  await page.goto(other.origin);
  expect(await ask("POST")).toEqual({ status: 403 });
  expect((await page.request.post(cache.origin + TOKEN_PATH)).status()).toBe(403);
});

test("the settings page names each mistake, never shows the secret, and is for administrators", async () => {
  const { desk, page, home, signIn } = await visitShop({ isStoring: false });
  const strangersDesk = await testDesk();
  const settingsPage = `${home}wp-admin/options-general.php?page=guichet`;
  const stored = async () => JSON.parse(await wordpress.php("echo json_encode(get_option('guichet'));"));
  const post = (form) => page.request.post(`${home}wp-admin/options.php`, { form: { ...hidden, ...form } });
  /** Gives the page that follows. */
  const save = async (url, secret = "") => (await post({ "guichet[url]": url, "guichet[secret]": secret })).text();
  wordpress.define({});

  await signIn("admin");
  await page.goto(settingsPage);
  const hidden = await page
    .locator(".wrap form [type=hidden]")
    .evaluateAll((inputs) => Object.fromEntries(inputs.map(({ name, value }) => [name, value])));
  await page.getByLabel("Address of Guichet").fill(` ${desk.origin}/ `);
  await page.getByLabel("Secret").fill(SECRET);
  await page.getByLabel("Color").fill("#8a4526");
  await page.getByRole("button", { name: "Save Changes" }).click();
  await page.locator("#guichet-status.notice-success").waitFor();
  expect(await page.content()).not.toContain(SECRET);
  expect(await (await page.request.get(`${home}wp-admin/options.php`)).text()).not.toContain(SECRET);

  expect(await save('javascript:alert("x")', "short")).toMatch(/must look like[\s\S]*at least 32 characters/);
  expect((await post({ _wpnonce: "forged", "guichet[url]": "" })).status()).toBe(403);
  expect(await stored()).toEqual({ url: desk.origin, secret: SECRET, color: "#8a4526" });
  expect(await save(strangersDesk.origin)).toContain(`Add ${new URL(home).origin} to its origins`);
  expect(await save(`${desk.origin}/elsewhere`)).toContain("HTTP status 404");
  expect(await save(desk.origin, `not ${SECRET}`)).toContain("refuses the secret");

  // The constant comes before the wrong secret that is saved.
  wordpress.define({ GUICHET_SECRET: SECRET });
  await wordpress.php("update_user_meta(1, 'locale', 'fr_FR');");
  const inFrench = await (await page.request.get(settingsPage)).text();
  expect(inFrench).toContain("accepte le secret");
  expect(inFrench).not.toContain(SECRET);

  await signIn("bob");
  expect((await page.request.get(settingsPage)).status()).toBe(403);
  await wordpress.php("uninstall_plugin('guichet/guichet.php');");
  expect(await stored()).toBe(false);
});

test("each PHP file parses, and each of its texts is in the French catalogue", async () => {
  const files = readdirSync(PLUGIN).filter((name) => name.endsWith(".php"));
  await Promise.all(files.map((name) => run("php", ["-l", `${PLUGIN}/${name}`])));
  const source = files.map((name) => readFileSync(`${PLUGIN}/${name}`, "utf8")).join("");
  const texts = [...source.matchAll(/__\( '(.*?)', 'guichet' \)/g)].map(([, text]) => text);
  const catalogue = readFileSync(`${PLUGIN}/languages/guichet-fr_FR.mo`, "utf8");
  expect(texts).toContain("Settings");
  expect(texts.filter((text) => !catalogue.includes(`\0${text}\0`))).toEqual([]);
});
