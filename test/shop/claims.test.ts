import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { DAY } from "../support/shop.ts";
import { counter, daysAgo, item, line, mugShop, order } from "./support.ts";

const ALL = { damaged: {}, wrong_item: {}, missing: {}, lost: {} };
const PHOTO = { id: "photo", mediaType: "image/jpeg" };

const delivered = (id, days, more = {}) =>
  order(id, "delivered", { placed_at: daysAgo(days + 3), delivered_at: daysAgo(days), ...more });
const claim = (order_id, problem, remedy, ...items) => ({ order_id, problem, remedy, items });
const shop = (policy, ...orders) => counter({ file: mugShop(...orders), policy });

test("each unit gets one remedy, and what was replaced can be neither returned nor refunded", async () => {
  const t = await shop({ problems: { ...ALL, max_claims: 9 } }, delivered("a", 2));
  const report = (...args) => t.act("report_problem", claim("a", ...args));
  expect(await report("damaged", "replace", item("MUG-S"))).toBe("done");
  expect([await t.stock("MUG-S"), await t.todo()]).toEqual([4, ["ship_replacement"]]);
  expect(await report("wrong_item", "refund", item("MUG-S"), item("MUG-S"))).toBe("already_claimed");
  expect(await t.act("return_items", { order_id: "a", items: [item("MUG-S", 2)] })).toBe("quantity_exceeded");
  expect(await t.act("process_refund", { order_id: "a", amount: 15.01 })).toBe("exceeds_refundable");

  expect(await report("wrong_item", "refund", item("MUG-S"))).toBe("done");
  expect(await t.act("process_refund", { order_id: "a", amount: 5 })).toBe("done");
  expect(await report("missing", "replace", item("TEA"))).toBe("already_replaced");
  expect(await t.refunds()).toEqual(["card 10.00", "card 5.00"]);

  // A replacement that staff cannot send gives the unit, its value and its stock back.
  await t.staff("ship_replacement", "not_shipped");
  expect([await t.stock("MUG-S"), await report("damaged", "refund", item("MUG-S"))]).toEqual([5, "done"]);
  expect((await t.order("a")).refunded).toBe("25.00");
});

test("only the problems and remedies that the owner names are offered, and only from stock", async () => {
  const old = delivered("a", 2, { paid: 22, lines: [line("MUG-OLD", 1), line("MUG-S", 1)] });
  const t = await shop({ problems: { damaged: { remedies: ["replace"] } } }, old);
  expect(await t.act("report_problem", claim("a", "lost", "replace", item("MUG-S")))).toBe("problem_not_covered");
  expect(await t.act("report_problem", claim("a", "damaged", "refund", item("MUG-S")))).toBe("only_replaced");
  expect(await t.act("report_problem", claim("a", "damaged", "replace", item("MUG-OLD")))).toBe(
    "replacement_unavailable",
  );
  expect(await t.act("report_problem", claim("open", "damaged", "replace", item("TEA")))).toBe("not_shipped_yet");
  expect(await t.act("report_problem", claim("a", "damaged", "replace", item("MUG-S")), "ben")).toBe("order_not_found");
  expect(await (await counter()).act("report_problem", claim("home", "damaged", "replace", item("TEA")))).toBe(
    "unknown_tool",
  );
});

test("a photo is an image that the customer sent, and backs the claims of one order", async () => {
  const t = await shop({ problems: { damaged: { photo: true } } }, delivered("a", 2), delivered("b", 2));
  const report = (id, sku, ...files) =>
    t.act("report_problem", claim(id, "damaged", "refund", item(sku)), "ann", files);
  expect(await report("a", "TEA")).toBe("photo_needed");
  expect(await report("a", "TEA", { id: "invoice", mediaType: "application/pdf" })).toBe("photo_needed");
  expect([await report("a", "TEA", PHOTO), await report("a", "MUG-S", PHOTO)]).toEqual(["done", "done"]);
  expect(await report("b", "TEA", PHOTO)).toBe("photo_needed");
});

test("a claim uses up one photo, and none if it needs none, so another order's claim still passes its approval", async () => {
  const problems = { damaged: { photo: true, up_to: 5 }, missing: {} };
  const t = await shop({ problems }, ...["a", "b", "c"].map((id) => delivered(id, 2)));
  const photos = [PHOTO, { ...PHOTO, id: "second" }];
  const report = (id, problem, sku) => t.act("report_problem", claim(id, problem, "refund", item(sku)), "ann", photos);
  expect(await report("a", "damaged", "MUG-S")).toBe("awaiting_approval");
  expect([await report("b", "missing", "TEA"), await report("c", "damaged", "TEA")]).toEqual(["done", "done"]);
  expect((await t.shop.approve((await t.shop.approvals())[0].id, "Sam")).status).toBe("approved");
});

test("staff approve past up_to, past the number of claims, under warranty, and when the date is unknown", async () => {
  const problems = {
    damaged: { up_to: 10, within_days: 14 },
    wrong_item: { within_days: 14 },
    warranty_days: 365,
    max_claims: 2,
  };
  const undated = order("undated", "shipped", { placed_at: daysAgo(20) });
  const orders = [delivered("a", 2), delivered("b", 2), delivered("worn", 240), delivered("old", 400), undated];
  const t = await shop({ problems, refunds: { approve_above: { per_order: 0 } } }, ...orders);
  const report = (id, sku, problem = "damaged") => t.act("report_problem", claim(id, problem, "replace", item(sku)));

  expect([await report("old", "TEA"), await report("worn", "TEA", "wrong_item")]).toEqual(
    Array(2).fill("claim_window_closed"),
  );
  expect([await report("a", "MUG-S"), await report("a", "TEA")]).toEqual(["done", "awaiting_approval"]);
  expect(await report("a", "TEA")).toBe("change_in_progress");
  for (const id of ["worn", "undated"]) await report(id, "TEA");
  expect([await report("b", "TEA"), await report("b", "MUG-S")]).toEqual(["done", "awaiting_approval"]);
  expect((await t.held()).sort()).toEqual(["claim_limit", "delivery_date_unknown", "order_limit", "warranty"]);

  const warranty = (await t.shop.approvals()).find(({ reason }) => reason === "warranty");
  expect([(await t.shop.approve(warranty.id, "Sam")).status, await t.stock("TEA")]).toEqual(["approved", 3]);
});

test("a parcel is late after its expected day, and lost after the shop's wait, with its delivery refunded", async () => {
  const parcel = order("a", "shipped", { placed_at: daysAgo(5), shipped_at: daysAgo(3), shipping: 4, paid: 29 });
  const delivery = { days: 9, countries: { UK: { days: 3 } } };
  const t = await shop({ delivery, problems: { missing: {}, lost: { wait_days: 5 } } }, parcel, delivered("b", 1));
  const all = [item("MUG-S", 2), item("TEA")];
  expect(await t.read("a")).toMatchObject({ expected_by: "2026-03-02", late: false });
  expect(await t.act("report_problem", claim("b", "lost", "refund", ...all))).toBe("not_lost_yet");

  t.clock.advance(4 * DAY);
  expect(await t.read("a")).toMatchObject({ late: true, counts_as_lost_from: "2026-03-07" });
  expect(await t.act("report_problem", claim("a", "lost", "refund", ...all))).toBe("not_lost_yet");
  await t.act("report_problem", claim("a", "missing", "refund", ...all));
  expect(await t.held()).toEqual(["may_be_on_its_way"]);
  await t.shop.reject((await t.shop.approvals())[0].id, "Sam");

  t.clock.advance(DAY);
  for (const id of ["a", "b"]) await t.act("report_problem", claim(id, "lost", "refund", ...all));
  expect(await t.refunds()).toEqual(["card 29.00", "card 25.00"]);
});

test("of a part shipment, what has left can go back, and the rest can only be waited for or refunded", async () => {
  const lines = [line("MUG-S", 2, { shipped: 1 }), line("TEA", 1, { shipped: 0 })];
  const known = order("a", "partly_shipped", { placed_at: daysAgo(3), lines });
  const t = await shop({ problems: ALL }, known, order("vague", "partly_shipped", { placed_at: daysAgo(3) }));
  const toCome = async () => (await t.read("a")).lines.map((it) => it.still_to_come);
  expect(await toCome()).toEqual([1, 1]);
  expect(await t.act("report_problem", claim("a", "damaged", "refund", item("TEA")))).toBe("still_to_come");
  expect(await t.act("report_problem", claim("a", "missing", "replace", item("TEA")))).toBe("still_to_come");
  expect(await t.act("return_items", { order_id: "a", items: [item("MUG-S", 2)] })).toBe("quantity_exceeded");

  expect(await t.act("report_problem", claim("a", "missing", "refund", item("MUG-S")))).toBe("done");
  expect(await t.act("return_items", { order_id: "a", items: [item("MUG-S")] })).toBe("done");
  expect(await toCome()).toEqual([undefined, 1]);
  expect(await t.todo()).toEqual(["pay_refund 10.00", "receive_return 10.00", "update_order"]);

  await t.act("return_items", { order_id: "vague", items: [item("TEA")] });
  expect(await t.held()).toEqual(["shipment_unknown"]);
});

test("a gesture is made once for each order, and past its limit staff get the facts", async () => {
  const t = await shop({ refunds: { without_return: false, goodwill: { up_to: 5 }, approve_above: { per_order: 0 } } });
  const gesture = (order_id, amount) => t.act("goodwill_refund", { order_id, amount, reason: "Forgot SPRING" });
  expect([await gesture("open", 5), await gesture("open", 1)]).toEqual(["done", "goodwill_used"]);
  expect(await gesture("home", 5.01)).toBe("awaiting_approval");
  expect(await t.shop.approvals()).toMatchObject([{ reason: "order_limit", note: "Forgot SPRING" }]);
  expect(await t.refunds()).toEqual(["card 5.00"]);
});

test("a replacement does not let the model say that money went back", async () => {
  const t = await shop({ problems: ALL }, delivered("a", 2));
  const chat = await t.talk("ann");
  await chat.ask("It broke", call("report_problem", claim("a", "damaged", "replace", item("TEA"))));
  await chat.send("yes");
  const truth = "Your replacement has been booked.";
  expect((await chat.ask("So?", say("You have been refunded."), say(truth))).reply).toBe(truth);
});
