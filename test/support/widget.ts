import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { newPage } from "./browser.ts";
import { customerJwt, testDesk } from "./server.ts";

export const PATIENCE = { timeout: 20_000 };
const HOSTILE_STYLE =
  "<style>:not(html, head, style, title, body, main) { display: none !important; font-size: 60px }</style>";
const PICTURE =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3" fill="#8a4526"/></svg>';

/**
 * A shop's page, on an origin of its own, whose styles would wreck a widget that they could reach.
 * `withSite` gives the desk's options that depend on the site's address. Any `.svg` there is a picture.
 */
export async function visit({
  customer,
  browser = {},
  isAllowed = true,
  withSite = () => ({}),
  lang = browser.locale ?? "en",
  ...options
} = {}) {
  const site = createServer().listen(0, "127.0.0.1");
  await once(site, "listening");
  onTestFinished(() => void site.close().closeAllConnections());
  const siteUrl = `http://127.0.0.1:${site.address().port}`;
  const settings = { ...options, ...withSite(siteUrl) };
  const desk = await testDesk({ ...settings, config: { origins: isAllowed ? [siteUrl] : [], ...settings.config } });
  const shop = { token: customer ? await customerJwt({ sub: customer }) : "" };
  site.on("request", (request, response) => {
    if (request.url.endsWith(".svg")) return response.setHeader("content-type", "image/svg+xml").end(PICTURE);
    const script = `<script src="${desk.origin}/widget.js" data-token="${shop.token}" defer></script>`;
    const head = `<!doctype html><html lang="${lang}"><meta name="viewport" content="width=device-width"><title>Shop</title>${HOSTILE_STYLE}`;
    response.setHeader("content-type", "text/html").end(`${head}<main>Shop</main>${script}`);
  });

  async function browse(page) {
    page.setDefaultTimeout(PATIENCE.timeout);
    async function open() {
      await page.goto(siteUrl);
      await page.locator(".launcher").click();
    }
    if (isAllowed) await open();
    return {
      page,
      open,
      async write(text, ...steps) {
        desk.model?.play(...steps);
        await page.locator("textarea").fill(text);
        await page.locator(".composer button").click();
      },
      press: (name) => page.getByRole("button", { name, exact: true }).first().click(),
      shows: (text, within = "dialog") => page.locator(within).getByText(text).first().waitFor(),
      saved: () => page.evaluate(() => JSON.parse(Object.values(localStorage)[0])),
    };
  }

  return {
    ...desk,
    ...(await browse(await newPage(browser))),
    shop,
    siteUrl,
    anotherBrowser: async () => browse(await newPage(browser)),
  };
}
