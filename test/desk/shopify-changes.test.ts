import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { attemptTask } from "../../src/desk/tasks/attempt.ts";
import { firstRound, taskJob } from "../../src/desk/tasks/jobs.ts";
import { DAY, MINUTE } from "../support/shop.ts";
import { shopifyDesk } from "../support/shopify/desk.ts";

/** Alice confirms an action, and the first tries of that mutation meet these faults. */
async function asked([tool, args, mutation], faults = [], meanwhile = (_desk) => {}) {
  const desk = await shopifyDesk();
  desk.shopify.fault = (name) => (name === mutation ? faults.shift() : undefined);
  const acted = await desk.act(tool, args, () => meanwhile(desk));
  const lookUp = (order_id = args.order_id) => desk.outcomeOf("lookup_order", { order_id });
  const kinds = async () => (await desk.tasks()).map(({ kind }) => kind);
  return { ...desk, ...acted, lookUp, kinds, sent: () => desk.shopify.count(mutation) };
}

describe("a cancellation", () => {
  const CANCEL = ["cancel_order", { order_id: "1002" }, "orderCancel"];

  test("is only requested until Shopify has done it, and its refund waits", async () => {
    const { shopify, unshipped, chat, lookUp, outcomeOf, settle, later, news, books, kinds } = await asked(CANCEL);
    await later(MINUTE);
    expect(await lookUp()).toMatchObject({ status: "pending", requested_not_confirmed: "cancellation" });
    expect(await outcomeOf(...CANCEL)).toBe("change_in_progress");
    const honest = "The cancellation of order #1002 is requested.";
    const lie = say("Your order #1002 is cancelled.");
    expect((await chat.send("Done?", call("lookup_order", CANCEL[1]), lie, say(honest))).reply).toBe(honest);
    expect([unshipped.refunds, await news()]).toEqual([[], []]);

    await settle();
    await settle();
    expect(await lookUp()).toMatchObject({ status: "cancelled", refunded: "18.00" });
    expect([shopify.refunded(unshipped), await news(), await kinds()]).toEqual([18_00, ["done", "done"], []]);
    expect((await books()).product("COFFEE").stock).toBe(shopify.variant("COFFEE").inventoryQuantity);
  });

  test("whose reply is lost is sent once, though every process visits it", async () => {
    const { shopify, unshipped, replica, later, sent, clock, desk } = await asked(CANCEL, ["lost_reply"]);
    const other = await replica();
    for (let round = 0; round < 3; round++) {
      if (round === 2) shopify.catchUp();
      clock.advance(MINUTE);
      await Promise.all([later(), other.desk.outbox.drain()]);
    }
    await Promise.all([desk.outbox.idle(), other.desk.outbox.idle()]);
    expect([sent(), shopify.refunded(unshipped)]).toEqual([1, 18_00]);
  });

  test("that two processes take up at once is sent by one", async () => {
    const outage = ({ shopify }) => Object.assign(shopify, { fault: () => "unreachable" });
    const { shopify, desk, replica, turn, sent } = await asked(CANCEL, [], outage);
    const desks = [desk, (await replica()).desk];
    shopify.fault = () => undefined;
    const job = taskJob(firstRound(turn.receipts[0].id), 0);
    await Promise.all([...desks, ...desks].map((either) => attemptTask(job, either)));
    expect(sent()).toBe(1);
  });

  test("that may not have arrived goes to a person, and the refund follows their word", async () => {
    const { shopify, unshipped, later, sent, news, answer, lookUp } = await asked(CANCEL, ["error"]);
    await later(11 * MINUTE);
    expect([sent(), await news(), unshipped.refunds]).toEqual([0, ["unknown"], []]);
    shopify.cancel(unshipped);
    await answer("settle_change", "done");
    await later(MINUTE);
    expect([shopify.refunded(unshipped), (await lookUp()).status]).toEqual([18_00, "cancelled"]);
  });

  test("goes to a person within minutes when Shopify is down", async () => {
    const outage = ({ shopify }) => Object.assign(shopify, { fault: () => "unreachable" });
    const { later, kinds } = await asked(CANCEL, [], outage);
    await later(16 * MINUTE);
    expect(await kinds()).toEqual(["settle_change"]);
  });

  test("of a parcel that leaves just after it is sent pays nothing back", async () => {
    const { shopify, unshipped, settle, later, answer, lookUp, sent, kinds, books } = await asked(CANCEL);
    shopify.ship(unshipped);
    await settle();
    await later(MINUTE);
    expect([sent(), (await books()).tickets.length]).toEqual([1, 1]);
    await answer("settle_change", "not_done");
    await later(10 * MINUTE);
    expect(await lookUp()).toMatchObject({ status: "shipped", refundable: "18.00" });
    expect([unshipped.refunds, await kinds()]).toEqual([[], []]);
  });
});

describe("a new address", () => {
  const place = { line1: "8 quai Vert", city: "Nantes", postal_code: "44000", country: "France" };
  const MOVE = ["change_order_address", { order_id: "1002", ...place }, "orderUpdate"];

  test("is Shopify's to keep, or to change back", async () => {
    const { shopify, unshipped, alice, later, lookUp, news, sent } = await asked(MOVE, ["lost_reply"]);
    await later(MINUTE);
    expect(unshipped.shippingAddress).toMatchObject({ zip: "44000", countryCodeV2: "FR", firstName: "Alice" });
    expect([(await lookUp()).address.city, await news(), sent()]).toEqual(["NANTES", ["done"], 1]);
    shopify.change(unshipped, { shippingAddress: alice.defaultAddress });
    expect((await lookUp()).address.city).toBe("Lyon");
  });

  test("that Shopify refuses is not shown, and goes to a person", async () => {
    const { lookUp, kinds, news } = await asked(MOVE, ["refused"]);
    expect([(await lookUp()).address.city, await kinds(), await news()]).toEqual([
      "Lyon",
      ["settle_change"],
      ["failed"],
    ]);
  });

  test("in another country is only requested, until staff have made it", async () => {
    const { kinds, sent, lookUp, answer, news } = await asked([MOVE[0], { ...MOVE[1], country: "Belgique" }, MOVE[2]]);
    expect([await kinds(), sent(), await news()]).toEqual([["settle_change"], 0, ["failed"]]);
    expect((await lookUp()).address.city).toBe("Lyon");
    await answer("settle_change", "done");
    expect((await lookUp()).address.city).toBe("Nantes");
  });

  test("that crosses the parcel is not confirmed", async () => {
    const { shopify, unshipped, act, tasks } = await shopifyDesk();
    shopify.fault = (name) => void (name === "orderUpdate" && shopify.ship(unshipped));
    const { news } = await act(MOVE[0], MOVE[1]);
    expect([await news(), await tasks()]).toMatchObject([["unknown"], [{ kind: "settle_change" }]]);
  });
});

describe("a return", () => {
  const RETURN = ["return_items", { order_id: "1001", items: [{ sku: "COFFEE", quantity: 1 }] }, "returnRequest"];

  test("is asked for once, refunded in Shopify, and counted once", async () => {
    const { shopify, delivered, later, settle, lookUp, kinds, news, outcomeOf } = await asked(RETURN, ["lost_reply"]);
    await later(MINUTE);
    expect([delivered.sentBack.length, await kinds(), (await lookUp()).refundable]).toEqual([1, [], "30.00"]);
    shopify.endReturn(delivered.sentBack[0], "CLOSED", 18_00);
    await settle();
    expect(await lookUp()).toMatchObject({ refunded: "18.00", refundable: "30.00" });
    expect([shopify.count("refundCreate"), await kinds(), await news()]).toEqual([0, [], ["done"]]);
    // The other bag can still go back, and no third.
    expect(await outcomeOf(...RETURN)).toBe("awaiting_confirmation");
    const both = { ...RETURN[1], items: [{ sku: "COFFEE", quantity: 2 }] };
    expect(await outcomeOf(RETURN[0], both)).toBe("quantity_exceeded");
  });

  test("that is closed unpaid is not taken as paid by the refund of another", async () => {
    const { shopify, delivered, act, settle, lookUp, kinds } = await asked(RETURN);
    await act(RETURN[0], { order_id: "1001", items: [{ sku: "MUG-L", quantity: 1 }] });
    shopify.endReturn(delivered.sentBack[0], "CLOSED", 18_00);
    shopify.endReturn(delivered.sentBack[1], "CLOSED");
    await settle();
    expect(await lookUp()).toMatchObject({ refunded: "18.00", refund_pending: "12.00" });
    expect(await kinds()).toEqual(["receive_return"]);
  });

  test("that is declined holds nothing any more", async () => {
    const { shopify, delivered, settle, lookUp, kinds } = await asked(RETURN);
    shopify.endReturn(delivered.sentBack[0], "DECLINED");
    await settle();
    expect([(await lookUp()).refundable, await kinds()]).toEqual(["48.00", []]);
  });

  test("that outlasts the desk's patience is counted once, when staff say that they have refunded it", async () => {
    const { shopify, delivered, later, settle, answer, lookUp, kinds } = await asked(RETURN);
    await later(31 * DAY);
    shopify.endReturn(delivered.sentBack[0], "CLOSED", 18_00);
    await settle();
    await answer("receive_return", "already_refunded");
    expect(await lookUp()).toMatchObject({ refunded: "18.00", refundable: "30.00" });
    expect([shopify.refunded(delivered), await kinds()]).toEqual([18_00, []]);
  });

  test.each([0, 18_00])(
    "that is closed unpaid goes to staff, and is paid once if they refund %i there",
    async (cents) => {
      const { shopify, delivered, settle, answer } = await asked(RETURN);
      shopify.endReturn(delivered.sentBack[0], "CLOSED");
      await settle();
      if (cents > 0) shopify.refund(delivered, cents);
      await settle();
      await answer("receive_return", "received");
      expect(shopify.refunded(delivered)).toBe(18_00);
    },
  );
});

describe("an order placed in chat", () => {
  const ORDER = ["create_order", { items: [{ sku: "MUG-S", quantity: 2 }] }, "draftOrderCreate"];

  test("is a draft with a link, then one of Shopify's orders under both numbers", async () => {
    const desk = await asked(ORDER, ["lost_reply"]);
    const { shopify, alice, coffee, later, settle, catchUp, books, lookUp, kinds, news, act, clock } = desk;
    for (const search of ["lagging", "sound"]) {
      shopify.search = search;
      await later(MINUTE);
    }
    const [draft, another] = shopify.all("DraftOrder");
    expect([another, await news()]).toEqual([undefined, ["link"]]);
    const order = shopify.pay(draft);
    await settle();
    expect(await lookUp("1004")).toMatchObject({ order_id: "G-1001", paid: "18.00" });
    expect([await kinds(), await news(), (await books()).product("MUG-S").stock]).toEqual([[], ["link", "paid"], 8]);

    // Staff duplicate it, tag and all, and take the tag off the first.
    shopify.addOrder(alice, [coffee], { tags: order.tags });
    clock.advance(1_000);
    shopify.change(order, { tags: [] });
    await catchUp();
    expect((await books()).orders.map(({ id }) => id)).toEqual(["#1001", "#1002", "#1003", "#1005", "G-1001"]);

    await act("cancel_order", { order_id: "G-1001" });
    await settle();
    await settle();
    expect([shopify.refunded(order), (await books()).product("MUG-S").stock]).toEqual([18_00, 10]);
  });

  test("keeps the tax that Shopify adds on its page, with no webhook", async () => {
    const { shopify, later, lookUp } = await asked(ORDER, [], ({ shopify }) =>
      Object.assign(shopify, { taxRate: 0.1 }),
    );
    shopify.pay(shopify.all("DraftOrder")[0]);
    await later(MINUTE);
    expect(await lookUp("G-1001")).toMatchObject({ total: "19.80", paid: "19.80", refunded: "0.00" });
  });

  test.each([false, true])("that is cancelled loses its draft, or is stopped if paid (%s) too soon", async (isPaid) => {
    const { shopify, act, later, settle, lookUp, kinds } = await asked(ORDER);
    const [draft] = shopify.all("DraftOrder");
    await act("cancel_order", { order_id: "G-1001" }, () => isPaid && shopify.pay(draft));
    await later(MINUTE);
    await settle();
    expect(shopify.pay(draft)).toBeUndefined();
    const paid = isPaid ? "18.00" : "0.00";
    expect(await lookUp("G-1001")).toMatchObject({ status: "cancelled", paid, refunded: paid });
    if (isPaid) expect([Boolean(draft.order.cancelledAt), await kinds()]).toEqual([true, []]);
  });

  test("that is cancelled, paid and shipped before it can be stopped no longer shows as cancelled", async () => {
    const { shopify, act, settle, answer, lookUp, later, kinds } = await asked(ORDER);
    await act("cancel_order", { order_id: "G-1001" });
    const order = shopify.ship(shopify.pay(shopify.all("DraftOrder")[0]));
    await settle();
    await answer("settle_change", "not_done");
    await later(MINUTE);
    expect(await lookUp("G-1001")).toMatchObject({ status: "shipped", paid: "18.00", refundable: "18.00" });
    expect([order.refunds, await kinds()]).toEqual([[], []]);
  });
});
