// Claims, withdrawals and changes of items: what Shopify is asked, and which units can still have a remedy.
import { expect, test } from "vitest";
import { MINUTE } from "../support/shop.ts";
import { shopifyDesk } from "../support/shopify/desk.ts";

const covered = { remedies: ["refund", "replace"], photo: false };
const config = {
  problems: { damaged: covered, missing: covered, lost: { ...covered, wait_days_if_delivered: 0 }, max_claims: 9 },
  returns: { fee: 2, once_per_order: false },
  changes: { final_after_item_change: false },
  withdrawal: {},
  currency_rates: { GBP: 1.25 },
};
const GIFT_ADDRESS = { lastName: "Durand", address1: "1 quai Est", city: "Brest", zip: "29200", countryCodeV2: "FR" };
const coffees = (quantity) => [{ sku: "COFFEE", quantity }];

/** Alice's #1004 has four coffees at 18.00, and 5.00 of shipping. `shipped` of them have been delivered. */
async function fourCoffees({ shipped = 4, ...options } = {}) {
  let theirs;
  const desk = await shopifyDesk({
    config,
    prepare({ shopify, alice, coffee }) {
      theirs = shopify.addOrder(alice, [{ ...coffee, quantity: 4 }], { shipping: 5_00, ...options });
      if (shipped > 0) shopify.ship(theirs, { isDelivered: true, units: [shipped] });
    },
  });
  const { shopify, act, outcomeOf, clock } = desk;
  const asked = (quantity, remedy, problem) => ({ order_id: "1004", items: coffees(quantity), remedy, problem });
  return {
    ...desk,
    theirs,
    claim: (quantity, remedy, problem = "damaged") => act("report_problem", asked(quantity, remedy, problem)),
    report: () => ({ ...shopify.report(theirs), paidBack: shopify.refunded(theirs) }),
    stocks: async () => [shopify.variant("COFFEE").inventoryQuantity, (await desk.books()).product("COFFEE").stock],
    freeOrders: () => shopify.all("Order").filter(({ tags }) => tags.length > 0),
    kinds: async () => (await desk.tasks()).map(({ kind }) => kind).sort(),
    /** Staff refund one unit in Shopify's admin, some time after what went before. */
    refundByHand(restockType?) {
      clock.advance(MINUTE);
      shopify.refund(theirs, 18_00, { items: [{ line: theirs.lines[0], quantity: 1, restockType }] });
      clock.advance(MINUTE);
    },
    /** That many units can still have a remedy, and no more. */
    async expectOpen(count) {
      const refusal = (quantity) => outcomeOf("report_problem", asked(quantity, "refund", "missing"));
      expect(await refusal(count + 1)).toBe("already_claimed");
      if (count > 0) expect(await refusal(count)).toBe("awaiting_confirmation");
    },
  };
}

test("each unit has one remedy, whether Guichet or staff gave it, and leaves its neighbours theirs", async () => {
  const { claim, report, stocks, settle, refundByHand, expectOpen, shopify, theirs } = await fourCoffees();
  const before = await stocks();
  await claim(1, "refund");
  await claim(1, "refund");
  await settle();
  expect([report(), await stocks()]).toMatchObject([{ units: [2], adjustment: 0, paidBack: 36_00 }, before]);
  await expectOpen(2);
  refundByHand();
  await expectOpen(1);

  const sentBack = shopify.requestReturn(theirs, [{ item: theirs.fulfillments[0].items[0], quantity: 1 }]);
  await expectOpen(0);
  shopify.endReturn(sentBack, "DECLINED");
  await expectOpen(1);
});

test("a claim or a return that staff refund in Shopify counts once, and an earlier refund of theirs is not taken for it", async () => {
  const { claim, act, answer, refundByHand, expectOpen, shopify, theirs, settle } = await fourCoffees();
  refundByHand();
  shopify.fault = (name) => (name === "refundCreate" ? "refused" : undefined);
  await claim(1, "refund");
  await expectOpen(2);
  refundByHand();
  await settle();
  await answer("settle_refund", "paid_back");
  await answer("check_refund_overlap", "ours");
  await expectOpen(2);

  await act("return_items", { order_id: "1004", items: coffees(1) });
  await expectOpen(1);
  shopify.endReturn(theirs.sentBack[0], "CLOSED", 16_00);
  await settle();
  await expectOpen(1);
});

test("a lost parcel is refunded with its shipping, in the order's currency", async () => {
  const { claim, report, order, settle } = await fourCoffees({ paidIn: { currency: "GBP", rate: 0.8 } });
  await claim(4, "refund", "lost");
  await settle();
  expect(report()).toEqual({ units: [0], tax: 0, shipping: 0, adjustment: 0, paidBack: 61_60 });
  expect(await order("#1004")).toMatchObject({ currency: "GBP", refunded: "61.60", lines: [{ quantity: 4 }] });
});

test("in a part shipment, a refund stops the units that it is for, and no others", async () => {
  const { claim, order, theirs, settle, kinds, stocks, expectOpen } = await fourCoffees({ shipped: 2 });
  const [before] = await stocks();
  expect(await order("#1004")).toMatchObject({ status: "partly_shipped", lines: [{ quantity: 4, shipped: 2 }] });
  await claim(1, "refund");
  expect(theirs.lines[0].unfulfilledQuantity).toBe(2);
  await claim(1, "refund", "missing");
  await settle();
  expect([theirs.lines[0].unfulfilledQuantity, await stocks(), await kinds()]).toEqual([
    1,
    [before + 1, before + 1],
    [],
  ]);
  expect((await order("#1004")).lines).toMatchObject([{ quantity: 4, shipped: 2 }]);
  await expectOpen(2);
});

test("items that are taken out leave Shopify's order once, by the refund or else by staff", async () => {
  const { act, shopify, theirs, order, kinds, report, settle, later, clock } = await fourCoffees({ shipped: 0 });
  const remove = () => act("add_or_remove_items", { order_id: "1004", remove: coffees(1) });
  await remove();
  await settle();
  expect([report(), await kinds()]).toMatchObject([{ units: [3], adjustment: 0, paidBack: 18_00 }, []]);
  expect(await order("#1004")).toMatchObject({ total: "59.00", refunded: "18.00", lines: [{ quantity: 3 }] });

  // Staff edit the order while its refund cannot be sent.
  shopify.fault = (name) => (name === "suggestedRefund" ? "unreachable" : undefined);
  await remove();
  clock.advance(MINUTE);
  shopify.refund(theirs, [], { items: [{ line: theirs.lines[0], quantity: 1, restockType: "CANCEL" }] });
  shopify.fault = () => undefined;
  await later(MINUTE);
  expect([report(), await kinds()]).toMatchObject([{ units: [2], adjustment: 0, paidBack: 36_00 }, ["update_order"]]);
  expect((await order("#1004")).lines).toMatchObject([{ quantity: 2 }]);
});

test("a replacement is one free order to the same address, which gives no further remedy", async () => {
  const desk = await fourCoffees({ shippingAddress: GIFT_ADDRESS });
  const { shopify, claim, later, settle, catchUp, stocks, freeOrders, kinds, outcomeOf, expectOpen } = desk;
  const [before] = await stocks();
  const lost = new Set(["draftOrderCreate", "draftOrderComplete"]);
  shopify.fault = (name) => (lost.delete(name) ? "lost_reply" : undefined);
  const { news } = await claim(2, "replace");
  for (let round = 0; round < 2; round++) await later(MINUTE);
  await settle();
  const [free] = freeOrders();
  expect(freeOrders()).toMatchObject([{ shippingAddress: GIFT_ADDRESS, lines: [{ quantity: 2, cost: 0 }] }]);
  expect([await stocks(), await kinds(), await news()]).toEqual([[before - 2, before - 2], [], ["done"]]);
  await expectOpen(2);

  shopify.change(free, { tags: [] });
  await catchUp();
  expect(await outcomeOf("add_or_remove_items", { order_id: free.name, add: coffees(1) })).toBe("order_not_found");

  shopify.cancel(free);
  await settle();
  await desk.answer("ship_replacement", "not_shipped");
  await expectOpen(4);
});

test("a replacement that Shopify cannot show or complete goes to staff, who are told where to look", async () => {
  const { shopify, claim, later, settle, tasks, freeOrders, theirs } = await fourCoffees();
  shopify.search = "lagging";
  shopify.fault = (name) => (name === "draftOrderCreate" ? "lost_reply" : undefined);
  await claim(1, "replace");
  shopify.fault = (name) => (name === "draftOrderComplete" ? "refused" : undefined);
  await claim(1, "replace");
  await later(11 * MINUTE);
  const drafts = shopify.all("DraftOrder");
  const summaries = (await tasks()).map(({ summary }) => summary).join();
  for (const clue of [drafts[0].tags[0], drafts[1].name]) expect(summaries).toContain(clue);

  for (const draft of drafts) shopify.pay(draft);
  await settle();
  expect([await tasks(), freeOrders().length, shopify.count("draftOrderCreate")]).toEqual([[], 2, 2]);

  theirs.lines[0].isGiftCard = true;
  await claim(1, "replace");
  expect([await tasks(), shopify.count("draftOrderCreate")]).toMatchObject([[{ kind: "ship_replacement" }], 2]);
});

test("a return carries its reason and its fee, and a withdrawal says that delivery goes back", async () => {
  const { shopify, act, theirs, later, settle, answer, report, kinds } = await fourCoffees({
    paidIn: { currency: "GBP", rate: 0.8 },
  });
  const faults = ["lost_reply"];
  shopify.fault = (name) => (name === "returnRequest" ? faults.shift() : undefined);
  await act("return_items", { order_id: "1004", items: coffees(1), reason: "Too bitter. ".repeat(16) });
  await later(11 * MINUTE);
  expect([theirs.sentBack, await kinds()]).toMatchObject([[{ fee: 1_60 }], []]);
  expect(theirs.sentBack[0].items[0].customerNote).toContain("Too bitter.");
  shopify.endReturn(theirs.sentBack[0], "DECLINED");
  await settle();

  await act("withdraw_order", { order_id: "1004" });
  const [, withdrawal] = theirs.sentBack;
  expect(withdrawal).toMatchObject({ fee: 0, items: [{ quantity: 4 }] });
  expect(withdrawal.items[0].customerNote).toMatch(/Withdrawal.*61\.60 GBP.*4\.00 GBP/s);
  shopify.endReturn(withdrawal, "CLOSED");
  await settle();
  await answer("receive_return", "received");
  expect(report()).toEqual({ units: [0], tax: 0, shipping: 0, adjustment: 0, paidBack: 61_60 });
});

test("the last of 300 lines can be returned, and has no second remedy after a return or a refund of all", async () => {
  let theirs;
  const { shopify, act, outcomeOf, settle, clock } = await shopifyDesk({
    config,
    prepare({ shopify, alice, coffee, deliver }) {
      const mugs = { variant: shopify.variant("MUG-S"), quantity: 3, price: 1_00 };
      theirs = deliver(alice, [...Array(299).fill({ ...coffee, price: 10 }), mugs]);
    },
  });
  const mugs = (quantity) => ({ order_id: "1004", items: [{ sku: "MUG-S", quantity }] });
  const claim = (quantity) => outcomeOf("report_problem", { ...mugs(quantity), remedy: "refund", problem: "missing" });
  await act("return_items", mugs(1));
  await settle();
  expect(theirs.sentBack.map(({ items }) => items.map(({ item }) => item.lineItem.sku))).toEqual([["MUG-S"]]);

  clock.advance(MINUTE);
  const oneOfEach = theirs.fulfillments[0].items.map((item) => ({ item, quantity: 1 }));
  const sentBack = shopify.requestReturn(theirs, oneOfEach);
  expect([await claim(2), await claim(1)]).toEqual(["already_claimed", "awaiting_confirmation"]);

  shopify.endReturn(sentBack, "DECLINED");
  shopify.refund(theirs, 1_00, { items: theirs.lines.map((line) => ({ line, quantity: 1 })) });
  expect([await claim(2), await claim(1)]).toEqual(["already_claimed", "awaiting_confirmation"]);
});

test("a return of more lines than Shopify takes goes to staff at once", async () => {
  const { act, settle, tasks } = await shopifyDesk({
    config,
    prepare: ({ alice, coffee, deliver }) => deliver(alice, Array(300).fill({ ...coffee, price: 10 })),
  });
  await act("return_items", { order_id: "1004", items: coffees(300) });
  await settle();
  expect(await tasks()).toMatchObject([{ kind: "receive_return", amount: "28.00" }]);
});
