import { defineRead } from "guichet";
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { addVersion } from "../../../src/desk/settings/versions.ts";
import { groupOf } from "../../../web/console/pages/settings/groups.ts";
import { kindOf, lookUp, withoutNull } from "../../../web/console/pages/settings/schema.ts";
import { settings as words } from "../../../web/console/words/areas/settings.ts";
import { testDesk } from "../../support/server.ts";
import { DAY } from "../../support/shop.ts";
import { staffMember } from "../../support/staff.ts";

const PER_ORDER = "refunds.approve_above.per_order";
const SHOP = "https://shop.example";

async function save({ admin }, overrides) {
  const { version } = (await admin("GET", "/settings")).json;
  const answer = await admin("PUT", "/settings", { overrides, version });
  expect(answer.status, answer.text).toBe(200);
}

test("the console wins over the file field by field, null switches off, and a dropped override goes back", async () => {
  const config = {
    refunds: { approve_above: { per_order: 40, per_shop_day: 700 }, goodwill: { up_to: 5 } },
    returns: { within_days: 14 },
  };
  const server = await testDesk({ config });
  await save(server, { [PER_ORDER]: "12.50", "refunds.goodwill": null, "returns.within_days": null });
  expect(server.desk.config).toMatchObject({
    refunds: { approve_above: { per_order: 12.5, per_customer_30_days: 300, per_shop_day: 700 }, goodwill: undefined },
    returns: { within_days: null },
  });
  expect(server.desk.shop.agents[0].tools.has("goodwill_refund")).toBe(false);
  const { file, fields } = (await server.admin("GET", "/settings")).json;
  expect([file[PER_ORDER], fields[PER_ORDER].default, file["returns.fee"]]).toEqual([40, 100, undefined]);

  await save(server, {});
  expect(server.desk.config).toMatchObject(config);
});

test("settings that no shop could be built on are not stored, and a newer release's are kept", async () => {
  const twin = defineRead({ name: "goodwill_refund", description: "Ours.", input: z.object({}), run: () => ({}) });
  const server = await testDesk({ modules: [{ name: "twin", tools: [twin] }] });
  const newer = { version: 1, overrides: { "not.yet": 1 }, author: "Kim", savedAt: 0 };
  await addVersion(server.store.database, newer);
  const refused = await server.admin("PUT", "/settings", {
    overrides: { "refunds.goodwill": { up_to: 5 } },
    version: 1,
  });
  expect(refused.status).toBe(400);

  await save(server, { ...(await server.admin("GET", "/settings")).json.overrides, name: "Grain" });
  expect(server.desk.settings.saved).toMatchObject({ version: 2, overrides: { "not.yet": 1, name: "Grain" } });
});

test("faults are all named and save nothing, a stale save is refused, and each save is kept with its author", async () => {
  const server = await testDesk();
  const [sam, kim] = [await staffMember(server, "Sam", "admin"), await staffMember(server, "Kim")];
  const overrides = { [PER_ORDER]: -1, origins: [SHOP, "shop"], hours: { time_zone: "UTC" }, retention_days: 9 };
  const { faults } = (await sam("POST", "/settings/validate", { overrides })).json;
  expect(faults.map(({ path, code }) => [path, code])).toEqual([
    [PER_ORDER, "too_small"],
    ["origins.1", "invalid_format"],
    ["hours", "custom"],
    ["retention_days", "unknown_setting"],
  ]);
  for (const [method, path, more] of [
    ["PUT", "", { version: 0 }],
    ["POST", "/impact"],
    ["POST", "/check"],
  ]) {
    expect((await sam(method, `/settings${path}`, { overrides, ...more })).status).toBe(400);
    expect((await kim(method, `/settings${path}`, { overrides: {}, ...more })).status).toBe(403);
  }
  expect([(await kim("GET", "/settings")).status, (await kim("GET", "/settings/versions")).status]).toEqual([403, 403]);

  const replica = await server.replica();
  const rivals = await Promise.all(
    [sam, replica.admin].map((ask) => ask("PUT", "/settings", { overrides: { name: "One" }, version: 0 })),
  );
  expect(rivals.map(({ status }) => status).sort()).toEqual([200, 409]);
  await sam("PUT", "/settings", { overrides: { name: "Two" }, version: 1 });
  expect((await replica.admin("GET", "/settings/versions")).json.items).toMatchObject([
    { version: 2, author: "Sam", overrides: { name: "Two" }, overrides_before: { name: "One" } },
    { version: 1, author: rivals[0].status === 200 ? "Sam" : "API" },
  ]);
});

test("another server obeys a save at once: in its widget, for a recap that waits, and in its jobs", async () => {
  const server = await testDesk();
  const chores = async (_job, { shop }) => void (await shop.chores());
  const replica = await server.replica({ modules: [{ name: "chores", jobs: { chores } }] });
  const widget = () => replica.http("GET", "/v1/widget", { headers: { origin: SHOP } });
  const [refund, cancel, order] = [await replica.talk("C001"), await replica.talk("C001"), await replica.talk("C002")];
  await order.confirm(await order.send("One", call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1 }] })));
  const refundRecap = await refund.send("Refund", call("process_refund", { order_id: "0100", amount: 30 }));
  const cancelRecap = await cancel.send("Cancel", call("cancel_order", { order_id: "0105" }));
  expect((await widget()).status).toBe(403);

  const policy = { [PER_ORDER]: 20, "actions.cancel_order": false };
  await save(server, { ...policy, origins: [SHOP], "widget.greeting": "Good morning" });
  expect(await widget()).toMatchObject({ status: 200, text: expect.stringContaining("Good morning") });
  await refund.confirm(refundRecap);
  await cancel.confirm(cancelRecap);
  const books = await replica.books();
  expect([books.order("0100").refunded, books.order("0105").status]).toEqual(["0.00", "pending"]);
  expect(await replica.desk.shop.approvals()).toMatchObject([{ total: "30.00", reason: "order_limit" }]);

  await save(server, { "orders.unpaid_days": 1 });
  server.clock.advance(2 * DAY);
  replica.desk.outbox.runNow({ id: "once", kind: "chores", conversation: null, payload: null });
  await replica.desk.outbox.idle();
  expect((await replica.books()).order("G-1001").status).toBe("cancelled");
});

test("every setting has a place, a control, and words in both languages", async () => {
  const { fields } = (await (await testDesk()).admin("GET", "/settings")).json;
  function gapsIn(path, schema, catalogue, isNamed = true) {
    const { properties = {}, items, additionalProperties, enum: options = items?.enum ?? [] } = withoutNull(schema);
    const own = lookUp(catalogue, path);
    const kind = kindOf(path, schema);
    const isNumber = ["amount", "integer"].includes(kind);
    const gaps = {
      control: !kind,
      label: isNamed && !own?.label,
      hint: path in fields && !own?.hint,
      options: options.some((option) => !own?.options?.[option]),
      add: ["list", "map"].includes(kind) && !own?.add && path !== "woocommerce.statuses",
      empty: isNumber && withoutNull(schema) !== schema && !own?.empty,
    };
    const each = kind === "list" ? items : additionalProperties;
    return [
      ...Object.keys(gaps).flatMap((gap) => (gaps[gap] ? `${path}: ${gap}` : [])),
      ...Object.entries(properties).flatMap(([key, part]) => gapsIn(`${path}.${key}`, part, catalogue)),
      ...(each ? gapsIn(`${path}.0`, each, catalogue, false) : []),
    ];
  }
  for (const { settings } of Object.values(words))
    expect(Object.entries(fields).flatMap(([path, schema]) => gapsIn(path, schema, settings.fields))).toEqual([]);
  expect(Object.keys(fields).filter((path) => groupOf(path) === "other")).toEqual([]);
});
