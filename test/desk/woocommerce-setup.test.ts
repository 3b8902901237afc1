import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { connectorState } from "../../src/db/connector-state.ts";
import { ADMIN_TOKEN } from "../support/server.ts";
import { MINUTE } from "../support/shop.ts";
import { staffMember } from "../support/staff.ts";
import { syncWooCommerce, unconnectedOn, woocommerceDesk } from "../support/woocommerce/desk.ts";
import { KEY } from "../support/woocommerce/double.ts";

test("connecting names what is wrong, keeps nothing until all is well, and never shows the keys", async () => {
  const { shop, connect, admin, store, replica, clock, errors } = await woocommerceDesk({ connects: false });
  const cases = [
    ["bad_site", {}, { site: "http://grain.example" }],
    ["bad_site", {}, { site: "https://sam:password@grain.example" }],
    ["bad_url", {}, { url: "http://help.grain.example" }],
    ["bad_keys", {}, { consumer_key: KEY.consumerSecret }],
    ["unreachable", { fault: () => "unreachable" }],
    ["unreachable", { fault: () => "maintenance" }],
    ["redirect", { redirectsTo: "www.grain.example" }],
    ["not_wordpress", {}, { site: "grain.example/shop" }],
    ["not_wordpress", { fault: () => "html" }],
    ["permalinks", { permalinks: "plain" }],
    ["permalinks", { permalinks: "plain_on_nginx" }],
    ["dropped_header", { dropsAuthorization: true }],
    ["wrong_key", {}, { consumer_key: "ck_0" }],
    ["wrong_secret", {}, { consumer_secret: "cs_0" }],
    ["read_only", { key: { ...KEY, permissions: "read" } }],
  ];
  const queries = [];
  const sound = { fault: (_, query) => void queries.push(query), redirectsTo: undefined, permalinks: "pretty" };
  Object.assign(sound, { dropsAuthorization: false, key: shop.key });
  for (const [code, trouble, given] of cases) {
    Object.assign(shop, sound, trouble);
    expect([trouble, (await connect(given)).obstacle?.code]).toEqual([trouble, code]);
  }
  Object.assign(shop, sound);
  const withOther = async (options) => {
    const other = await replica({ modulesOn: (on) => [unconnectedOn(on, { fetch: shop.fetch, ...options })] });
    const body = { site: shop.url, consumer_key: KEY.consumerKey, consumer_secret: KEY.consumerSecret };
    return (await other.admin("PUT", "/woocommerce", body)).json.obstacle.code;
  };
  const bareWordPress = async () => Response.json({ namespaces: ["wp/v2"] });
  expect(await Promise.all([{ isDemo: true }, { secret: undefined }, { fetch: bareWordPress }].map(withOther))).toEqual(
    ["demo", "no_secret", "no_woocommerce"],
  );
  expect([(await admin("GET", "/woocommerce")).json.status, shop.webhooks.size]).toEqual(["off", 0]);

  shop.statuses.packed = "Packed";
  Object.assign(shop, { now: () => clock.now() - 20 * MINUTE });
  const found = await connect({ site: "Grain.example/wp-admin/admin.php?page=wc-settings" });
  expect(found.findings.map(({ code, subject }) => [code, subject])).toEqual([
    ["clock", "20"],
    ["statuses", "packed"],
    ["origin", "https://grain.example"],
    ["no_refunds", "Direct bank transfer, Cash on delivery"],
  ]);
  expect([...shop.webhooks.values()].map(({ isPingAnswered }) => isPingAnswered)).toEqual(Array(11).fill(true));
  const rows = await store.database.sql.selectFrom("connector_state").selectAll().execute();
  const shown = (await admin("GET", "/woocommerce")).json;
  expect(JSON.stringify([rows, shown, found, errors, queries])).not.toContain(KEY.consumerSecret);
  expect(shown).toMatchObject({ status: "connected", site: "https://grain.example" });
});

test("webhooks are mended, other servers follow a new key or a disconnection, and a second shop is refused", async () => {
  const server = await woocommerceDesk();
  const { shop, unshipped, connect, admin, replica, clock, settle, order, store } = server;
  const on = (options) => ({
    modulesOn: (it) => [unconnectedOn(it, { fetch: shop.fetch, now: clock.now, ...options })],
  });
  const other = await replica(on());
  const codes = async () => (await admin("GET", "/woocommerce/check")).json.findings.map(({ code }) => code);
  Object.assign(shop.webhooks.get(2), { status: "disabled", failures: 6 });
  shop.webhooks.delete(3);
  shop.calls.length = 0;
  expect(await codes()).toEqual(["webhooks_disabled", "webhooks_missing", "origin", "no_refunds"]);
  expect(shop.calls.filter(({ method }) => method !== "GET")).toEqual([]);
  await admin("PUT", "/woocommerce", {});
  expect([...shop.webhooks.values()].map((it) => [it.status, it.failures])).toEqual(Array(11).fill(["active", 0]));

  shop.key.consumerKey = "ck_new";
  await connect({ consumer_key: "ck_new", url: other.origin });
  clock.advance(3_000);
  shop.ship(unshipped);
  await settle();
  await other.desk.outbox.drain();
  expect([(await order("1002")).status, shop.webhooks.size, other.errors]).toEqual(["shipped", 11, []]);

  expect((await admin("PUT", "/woocommerce", { site: "https://other.example" })).json.obstacle.code).toBe("bad_keys");
  expect((await connect({ site: "https://other.example" })).obstacle).toMatchObject({
    code: "other_site",
    subject: shop.url,
  });
  const stranger = await replica(on({ secret: "another secret" }));
  expect([(await stranger.admin("GET", "/woocommerce")).json.status, stranger.desk.connectors]).toEqual([
    "unreadable",
    [],
  ]);
  expect((await (await staffMember(server, "Lee"))("DELETE", "/woocommerce")).status).toBe(403);

  expect([(await admin("DELETE", "/woocommerce")).json, shop.webhooks.size]).toEqual([{ webhooks_removed: true }, 0]);
  clock.advance(3_000);
  await other.desk.settings.refresh();
  expect([other.desk.connectors, server.desk.connectors]).toEqual([[], []]);
  await store.database.write([], (tx) => tx.deleteFrom("connector_state").execute());
  await connectorState(store.database).remember("shopify shop", "grain.myshopify.com");
  expect((await connect()).obstacle.subject).toContain("grain.myshopify.com");
});

test("an unknown status allows no change until it is mapped, and then old orders follow by themselves", async () => {
  function prepare({ shop, unshipped }) {
    shop.statuses.packed = "Packed";
    shop.setStatus(unshipped, "packed").modified -= 60 * MINUTE;
  }
  const { desk, shop, admin, order, propose, origin } = await woocommerceDesk({ prepare });
  expect((await propose("cancel_order", { order_id: "1002" })).turn.proposal).toBeNull();
  await admin("PUT", "/settings", { overrides: { "woocommerce.statuses": { packed: "processing" } }, version: 0 });
  await syncWooCommerce(desk, { extent: "due" });
  expect((await order("1002")).status).toBe("processing");
  shop.calls.length = 0;
  await syncWooCommerce(desk, { extent: "due" });
  expect(shop.calls).toEqual([]);

  const zip = await fetch(`${origin}/v1/admin/woocommerce/plugin`, {
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  expect(Object.keys(files)).toContain("guichet/guichet.php");
  // A compiled translation starts with bytes that are not UTF-8.
  expect([...files["guichet/languages/guichet-fr_FR.mo"].slice(0, 4)]).toEqual([0xde, 0x12, 0x04, 0x95]);
});
