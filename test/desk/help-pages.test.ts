import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { KEPT_VERSIONS, MAX_PAGES, MAX_TEXT_CHARS, savePage } from "../../src/modules/help/written/versions.ts";
import { folderWith } from "../support/help.ts";
import { testDesk } from "../support/server.ts";
import { staffMember } from "../support/staff.ts";

const WRAPPING = { title: "Gift wrapping", text: "We wrap gifts for €3." };

const put = (server, id, page, version = 0) => server.admin("PUT", `/help/pages/${id}`, { ...page, version });
const found = async (server, q) => (await server.admin("GET", `/help/search?q=${encodeURIComponent(q)}`)).json.passages;

test("another server offers the tool from the first page to the last, and quotes what was last saved", async () => {
  const first = await testDesk();
  const second = await first.replica();
  const chat = await second.talk();
  async function isOffered() {
    await chat.send("Hello", say("Hello!"));
    const request = second.model.requests.at(-1);
    const hasTool = request.tools.includes("search_help");
    expect(JSON.stringify(request).includes("Answer only from its passages")).toBe(hasTool);
    return hasTool;
  }
  async function quoted() {
    const turn = await chat.send("Do you wrap?", call("search_help", { query: "gift wrapping" }), say("We do."));
    return turn.messages[0].extra.sources.map(({ text }) => text);
  }

  expect(await isOffered()).toBe(false);
  await put(first, "wrap", WRAPPING);
  expect([await isOffered(), await quoted()]).toEqual([true, [WRAPPING.text]]);
  await put(first, "wrap", { ...WRAPPING, text: "We wrap gifts **for free**." }, 1);
  await first.admin("PUT", "/settings", { version: 0, overrides: { name: "Tea & Co" } });
  expect(await quoted()).toEqual(["We wrap gifts for free."]);
  await first.admin("DELETE", "/help/pages/wrap?version=2");
  expect([await isOffered(), second.desk.config.name]).toEqual([false, "Tea & Co"]);
});

test("versions have their authors, one of two rival saves is refused, and a deleted page can be restored", async () => {
  const server = await testDesk();
  const [sam, agent] = [await staffMember(server, "Sam", "admin"), await staffMember(server, "Kim")];
  expect((await agent("PUT", "/help/pages/wrap", { ...WRAPPING, version: 0 })).status).toBe(403);
  for (const _try of [1, 2]) expect((await put(server, "wrap", WRAPPING)).json.version).toBe(1);

  const rivals = ["€4", "€5"].map((text) => sam("PUT", "/help/pages/wrap", { ...WRAPPING, text, version: 1 }));
  expect((await Promise.all(rivals)).map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await sam("DELETE", "/help/pages/wrap?version=1")).status).toBe(409);
  for (const _try of [1, 2]) expect((await sam("DELETE", "/help/pages/wrap?version=2")).status).toBe(204);
  expect((await sam("GET", "/help/pages")).json).toMatchObject({ pages: [], deleted: [{ id: "wrap", version: 3 }] });
  expect(await found(server, "gift wrapping")).toEqual([]);

  const { versions } = (await sam("GET", "/help/pages/wrap")).json;
  expect(versions.map(({ author, content }) => [author, content !== null])).toEqual([
    ["Sam", false],
    ["Sam", true],
    ["API", true],
  ]);
  await put(server, "wrap", versions[2].content, 3);
  expect(await found(server, "gift wrapping")).toMatchObject([{ text: WRAPPING.text, page_id: "wrap" }]);
});

test("a page that is no use or past a limit is refused, with the cause", async () => {
  const server = await testDesk();
  const faults = [
    [{ text: "## Only a heading\n<!-- and a comment -->" }, "no_passage", "text"],
    [{ text: "---\nurl: https://shop.example\n---\nText" }, "front_matter", "text"],
    [{ text: "a".repeat(MAX_TEXT_CHARS + 1) }, "bad_input", "text"],
    [{ text: "a\0b" }, "bad_input", "text"],
    [{ title: " " }, "bad_input", "title"],
    [{ url: "javascript:alert(1)" }, "bad_input", "url"],
    [{ language: "xx" }, "bad_input", "language"],
  ];
  for (const [change, code, field] of faults) {
    const { status, json } = await put(server, "bad", { ...WRAPPING, ...change });
    expect([status, json.code, json.detail.split(":")[0]]).toEqual([400, code, field]);
  }
  expect((await server.admin("GET", "/help/pages/bad")).status).toBe(404);

  const { database } = server.store;
  const page = { ...WRAPPING, keywords: "", language: null, url: null, replaces: null };
  for (let after = 0; after <= KEPT_VERSIONS; after++)
    await savePage(database, { ...page, text: `€${after}` }, { id: "0", after, author: "Sam", at: 0 });
  expect((await server.admin("GET", "/help/pages/0")).json.versions).toHaveLength(KEPT_VERSIONS);
  const row = { ...page, version: 1, is_latest: 1, is_deleted: 0, author: "Sam", saved_at: 0 };
  const others = Array.from({ length: MAX_PAGES - 1 }, (_, at) => ({ ...row, page_id: `p${at}`, revision: 100 + at }));
  await database.write([], (tx) => tx.insertInto("help_versions").values(others).execute());
  expect((await put(server, "more", WRAPPING)).json.code).toBe("too_many_pages");
  expect((await put(server, "p0", { ...WRAPPING, text: "€9" }, 1)).status).toBe(200);
});

test("a page replaces one of the folder on every server, until it is deleted", async () => {
  const delivery = "# Delivery\n\n## Shipping costs\n\n- Shipping costs €5.\n\n| Place | Days |\n|--|--|\n| Rome | 3 |";
  const first = await testDesk({ model: undefined, config: { help: folderWith({ "en/delivery.md": delivery }) } });
  const second = await first.replica();
  const quote = async () => (await (await second.talk()).send("How much is shipping?")).messages[0].text;
  const before = await quote();

  const copy = (await first.admin("GET", "/help/source-page?location=en/delivery.md")).json;
  await put(first, "own", { ...copy, text: copy.text.replace("€5", "€6") });
  expect(await quote()).toBe(before.replace("€5.", "€6."));
  expect(await found(second, "shipping costs")).toMatchObject([{ page_id: "own", location: null }]);
  expect((await second.admin("GET", "/help/pages")).json.sources).toMatchObject([
    { kind: "folder", pages: [{ title: "Delivery", location: "en/delivery.md", replaced_by: "own" }] },
  ]);
  expect((await put(first, "rival", copy)).json.code).toBe("already_replaced");

  await first.admin("DELETE", "/help/pages/own?version=1");
  expect(await found(second, "shipping costs")).toMatchObject([{ text: before, location: "en/delivery.md" }]);
});
