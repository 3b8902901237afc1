import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { call, say } from "guichet/testing";
import { expect, onTestFinished, test } from "vitest";
import { CRAWL_LIMITS } from "../../src/modules/help/site/client.ts";
import { siteSource } from "../../src/modules/help/site/crawl.ts";
import { siteSchema } from "../../src/modules/help/site/settings.ts";
import { commandInFolder } from "../support/command.ts";
import { pdfOf, readAll, searchOf } from "../support/help.ts";
import { loopback } from "../support/loopback.ts";
import { testDesk } from "../support/server.ts";

function page(title, links = [], head = "") {
  const menu = links.map((link) => `<a href="${link}">More</a>`).join("");
  return `<html lang="en"><head>${head}</head><body><nav>${menu}</nav><main><h1>${title}</h1>All about ${title}.</main></body></html>`;
}

/** `routes` gives each path its body, or `{ status, headers, body }`, or null for no answer. A test may change it. */
async function site(routes) {
  const asked = [];
  const { origin } = await loopback(({ url }, response) => {
    asked.push(url);
    const route = routes[url] === undefined ? { status: 404 } : routes[url];
    if (route === null) return;
    const { status = 200, headers, body } = typeof route === "string" ? { body: route } : route;
    const type = /\.(?:xml|gz|pdf|txt)$/.test(url) ? "application/octet-stream" : "text/html";
    response.writeHead(status, { "content-type": type, ...headers }).end(body);
  });
  const source = (path, settings = {}, limits = {}) =>
    siteSource(siteSchema.parse({ url: origin + path, ...settings }), { ...CRAWL_LIMITS, pauseMs: 0, ...limits });
  return { origin, asked, routes, source };
}

const movedTo = (location) => ({ status: 302, headers: { location } });

test("a crawl keeps to its origin and its folder, and to what robots may read", async () => {
  const other = await site({ "/help/a": page("Elsewhere") });
  const links = [
    "a#top",
    "a?ref=1",
    "moved",
    "away",
    "into-private",
    "private/b",
    "unlisted",
    "header",
    "loop",
    "gone",
  ];
  const shop = await site({
    "/robots.txt": "User-agent: *\nDisallow: /help/private",
    "/help/": page("Help", [...links, "/cart", "/files/terms.pdf", `${other.origin}/help/a`]),
    "/help/a": page("A"),
    "/help/a?ref=1": page("A"),
    "/help/moved": movedTo("new"),
    "/help/new": page("New"),
    "/help/away": movedTo(`${other.origin}/help/a`),
    "/help/into-private": movedTo("private/b"),
    "/help/loop": movedTo("loop"),
    "/help/unlisted": page("Unlisted", ["c"], '<meta name="ROBOTS" content="NOINDEX, nofollow">'),
    "/help/header": { headers: { "x-robots-tag": "noindex" }, body: page("Header") },
    "/files/terms.pdf": pdfOf([20, "Terms"], [12, "You have thirty days."]),
  });
  const { pages, titles, warnings } = await readAll(shop.source("/help/"));
  expect(titles).toEqual(["Help", "A", "New", "Terms"]);
  expect(pages[2]).toMatchObject({ url: `${shop.origin}/help/new`, language: "en" });
  expect([other.asked, warnings]).toEqual([[], []]);
  expect(shop.asked.filter((path) => /\/private|cart|\/c$/.test(path))).toEqual([]);
  shop.routes["/old"] = movedTo(other.origin);
  await expect(readAll(shop.source("/old"))).rejects.toThrow(other.origin);
});

test("a sitemap index leads to the pages under the paths, and to no others", async () => {
  const other = await site({});
  const { origin, routes, source } = await site({ "/pages/a?x=1&y=2": page("A", ["b"]), "/pages/b": page("B") });
  const listed = (tag, urls) => urls.map((url) => `<${tag}><loc>${url}</loc></${tag}>`).join("");
  const urls = [
    `${origin}/pages/a?x=1&amp;y=2`,
    `<![CDATA[${origin}/pages/c]]>`,
    `${origin}/mug`,
    `${other.origin}/pages/d`,
  ];
  Object.assign(routes, {
    "/sitemap.xml": `<?xml version="1.0"?><sitemapindex>${listed("sitemap", [`${origin}/1.xml.gz`, `${other.origin}/2.xml`])}</sitemapindex>`,
    "/1.xml.gz": {
      body: gzipSync(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${listed("url", urls)}</urlset>`),
    },
    "/pages/c": page("C"),
    "/mug": page("Mug"),
  });
  expect((await readAll(source("/sitemap.xml", { paths: ["/pages/"] }))).titles).toEqual(["A", "C"]);
  expect(other.asked).toEqual([]);
});

test("depth, pages, bytes and time are limited", async () => {
  const chain = Object.fromEntries([0, 1, 2, 3, 4].map((at) => [`/${at}`, page(`P${at}`, [`/${at + 1}`])]));
  const { source, routes } = await site({ ...chain, "/hub": page("Hub", ["/huge", "/silent"]), "/silent": null });
  routes["/huge"] = page("x".repeat(2_000_000));
  expect((await readAll(source("/0"))).titles).toEqual(["P0", "P1", "P2", "P3"]);
  expect(await readAll(source("/0", { max_pages: 2 }))).toMatchObject({
    titles: ["P0", "P1"],
    warnings: [expect.stringContaining("max_pages")],
  });
  expect((await readAll(source("/0", {}, { totalBytes: 10 }))).titles).toEqual(["P0"]);
  expect(await readAll(source("/hub", {}, { requestMs: 1_500 }))).toMatchObject({
    titles: ["Hub"],
    warnings: [expect.stringMatching(/2 of its addresses.*bytes/)],
  });
  routes["/robots.txt"] = "User-agent: Guichet\nCrawl-delay: 3600";
  await expect(readAll(source("/0"))).rejects.toThrow(/has used its 600 s/);
});

test("a page that fails keeps its last copy and those behind it, and a page that is gone is dropped", async () => {
  const shop = await site({ "/": page("Home", ["a", "c"]), "/a": page("A", ["b"]), "/b": page("B"), "/c": page("C") });
  const source = shop.source("/");
  await readAll(source);
  Object.assign(shop.routes, { "/a": { status: 503 }, "/c": { status: 410 } });
  expect(await readAll(source)).toMatchObject({
    titles: ["Home", "A", "B"],
    warnings: [expect.stringContaining("503")],
  });
  shop.routes["/a"] = { status: 429 };
  shop.asked.length = 0;
  expect((await readAll(source)).titles).toEqual(["Home", "A", "B"]);
  expect(shop.asked.at(-1)).toBe("/a");
});

test("the search follows the site, and keeps the last good pages while it is down", async () => {
  const { source, routes } = await site({ "/": page("Warranty") });
  const { first, warnings } = searchOf([{ ...source("/"), refreshMs: 50 }]);
  await expect.poll(() => first("warranty"), { timeout: 30_000 }).toBe("Warranty");
  routes["/robots.txt"] = { status: 500 };
  await expect.poll(() => warnings.length, { timeout: 30_000 }).toBeGreaterThan(0);
  expect(await first("warranty")).toBe("Warranty");
  Object.assign(routes, { "/robots.txt": undefined, "/": page("Invoices") });
  await expect.poll(() => first("invoice"), { timeout: 30_000 }).toBe("Invoices");
  expect(await first("warranty")).toBeUndefined();
});

test("a server starts while one site is silent, and answers from another with the page's address", async () => {
  const [silent, shop] = [await site({ "/robots.txt": null }), await site({ "/faq": page("Warranty") })];
  const { talk, desk } = await testDesk({
    config: { help_sites: [{ url: silent.origin }, { url: `${shop.origin}/faq` }] },
  });
  onTestFinished(desk.modules.find(({ name }) => name === "help").close);
  async function sources() {
    const turn = await (await talk()).send("Any warranty?", call("search_help", { query: "warranty" }), say("Yes."));
    return turn.messages[0].extra?.sources;
  }
  await expect.poll(sources, { timeout: 30_000 }).toMatchObject([{ source: "Warranty", url: `${shop.origin}/faq` }]);
  expect(silent.asked).toEqual(["/robots.txt"]);
});

test("a site that is down stops no command, and only the doctor asks it", async () => {
  const { origin, asked } = await site({ "/": { status: 503 } });
  const { folder, guichet, json } = commandInFolder();
  writeFileSync(join(folder, "guichet.yaml"), `help_sites:\n  - url: ${origin}/\n`);
  expect([(await guichet(["approvals"])).code, asked]).toEqual([0, []]);
  const { checks } = await json(["doctor"]);
  expect(checks.find(({ name }) => name === "help")).toMatchObject({
    status: "warning",
    detail: expect.stringContaining("503"),
  });
});
