import { once } from "node:events";
import { get } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { languageShownBy } from "../../src/lang/detect.ts";
import { en } from "../../src/lang/en/index.ts";
import { SHIPPED_LANGUAGES } from "../../src/lang/languages.ts";
import { customerJwt, SECRET, testDesk } from "../support/server.ts";

/** Opens a live feed, whose `text` grows until it has `ended`. */
async function follow(origin, { id, token }) {
  const headers = { authorization: `Bearer ${token}`, accept: "text/event-stream" };
  const [response] = await once(get(`${origin}/v1/conversations/${id}/events`, { headers }), "response");
  const feed = { status: response.statusCode, text: "", ended: false, close: () => response.destroy() };
  response.on("data", (chunk) => Object.assign(feed, { text: feed.text + chunk }));
  response.on("error", () => {}).on("close", () => Object.assign(feed, { ended: true }));
  return feed;
}
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

test("the widget is under 30 KB gzipped, and can be cached", async () => {
  const { http } = await testDesk();
  const { text, headers } = await http("GET", "/widget.js");
  expect(text).toContain("guichet-widget");
  expect(gzipSync(text).length).toBeLessThan(30_000);
  expect((await http("GET", "/widget.js", { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
});

test("the labels are in the first language that the desk has, with an extension's wording over English", async () => {
  const languages = [
    { code: "pt", phrases: { widget: { send: "Enviar" } }, words: { yes: ["sim"], no: ["não"] } },
    { code: "de", phrases: { widget: { hello: "Servus!" } } },
  ];
  const { http } = await testDesk({ modules: [{ name: "ours", languages }] });
  const settings = async (query) => (await http("GET", `/v1/widget${query}`)).json;
  expect(await settings("?locale=ja,de-AT,fr")).toMatchObject({
    locale: "de",
    labels: { hello: "Servus!", send: "Senden" },
  });
  expect(await settings("?locale=pt-BR")).toMatchObject({ locale: "pt", labels: { send: "Enviar", cancel: "Cancel" } });
  for (const query of ["", "?locale=", "?locale=ja,__proto__"]) expect((await settings(query)).locale).toBe("en");
  expect((await settings(`?locale=${"x".repeat(500)}`)).code).toBe("bad_input");
});

test("the shop's own texts come in the labels' language, and its links must be web addresses", async () => {
  const widget = { greeting: "Hi!", starters: [{ en: "Sizes?", fr: "Tailles ?" }] };
  const { http } = await testDesk({ config: { widget } });
  const settings = async (locale) => (await http("GET", `/v1/widget?locale=${locale}`)).json;
  expect(await settings("fr")).toMatchObject({ greeting: "Hi!", starters: ["Tailles ?"], withdrawal_label: null });
  expect((await settings("de")).starters).toEqual(["Sizes?"]);
  for (const bad of [{ logo: "logo.png" }, { privacy_url: { en: "javascript:alert(1)" } }])
    expect(() => parseConfig({ widget: bad })).toThrow(/widget\.(logo|privacy_url).*https:/);
});

test.each(SHIPPED_LANGUAGES)(
  "the labels in $code keep their values, and no starter changes the language",
  (language) => {
    const { widget } = language.phrases;
    const valuesIn = (labels) => JSON.stringify(labels).match(/\{\w+\}/g);
    expect(valuesIn(widget)).toEqual(valuesIn(en.phrases.widget));
    for (const starter of Object.values(widget.starters))
      expect((languageShownBy(starter, SHIPPED_LANGUAGES, { language, basis: "named" }) ?? language).code).toBe(
        language.code,
      );
  },
);

test("browsers may call only from the shop's sites, and can read refusals there", async () => {
  const { http } = await testDesk({ config: { origins: ["https://shop.example/"] } });
  const open = (origin, token) => http("POST", "/v1/conversations", { body: {}, token, headers: { origin } });
  for (const origin of ["https://shop.example.evil.example", "http://shop.example", "null"])
    expect((await open(origin)).status).toBe(403);
  for (const [token, status] of [
    [undefined, 201],
    ["bad", 401],
  ]) {
    const response = await open("https://shop.example", token);
    expect([response.status, response.headers.get("access-control-allow-origin")]).toEqual([
      status,
      "https://shop.example",
    ]);
  }
});

test("a feed brings a reply written on another server, once", async () => {
  const { origin, talk, replica } = await testDesk();
  const [chat, { admin }] = [await talk("C001"), await replica()];
  const feed = await follow(origin, chat);
  for (const text of ["First reply", "Second reply"]) {
    await admin("POST", `/conversations/${chat.id}/messages`, { text });
    await eventually(() => expect(feed.text).toContain(text));
  }
  expect(feed.text.match(/First reply/g)).toHaveLength(1);
});

test("a guest's feed ends at sign-in, before it shows anything of the customer", async () => {
  const { origin, talk } = await testDesk();
  const guest = await talk();
  const feed = await follow(origin, guest);
  await guest.post("/sign-in/jwt", { jwt: await customerJwt({ sub: "C001" }) });
  await eventually(() => expect(feed.ended).toBe(true));
  expect(feed.text).not.toContain("C001");
});

test("a conversation has five feeds at most, and a closed one frees its place", async () => {
  const { origin, talk } = await testDesk();
  const chat = await talk();
  const feeds = [];
  while (feeds.length < 6) feeds.push(await follow(origin, chat));
  expect(feeds.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200, 429]);
  feeds[0].close();
  await eventually(async () => expect((await follow(origin, chat)).status).toBe(200));
});

test("the demo answers to no other name, and through no proxy", async () => {
  const { origin } = await testDesk({ server: { demo: { secret: SECRET } } });
  const statusWith = async (headers) => (await once(get(origin, { headers }), "response"))[0].resume().statusCode;
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ host: "localhost.evil.example" })).toBe(403);
  expect(await statusWith({ "x-forwarded-for": "203.0.113.7" })).toBe(403);
});
