// An import can show refunds that Guichet did not know of when it booked its own.
import { describe, expect, test } from "vitest";
import { load, MINUTE } from "../support/shop.ts";
import { stripeDesk } from "../support/stripe-desk.ts";
import { counter } from "./support.ts";

const choicesIn = (task) => task.choices.map(({ id }) => id);

describe("a refund that staff are to pay", () => {
  async function refundThenImport(amount, change) {
    const t = await counter();
    const { paid } = await t.order("home");
    await t.act("process_refund", { order_id: "home", amount: amount ?? paid });
    await load(t.store, { orders: [{ id: "home", ...change(paid) }] });
    return { ...t, paid, task: async () => (await t.openTasks("pay_refund"))[0] };
  }

  test.each([
    ["shows it all refunded", (paid) => ({ refunded: paid })],
    ["shows a cent refunded", () => ({ refunded: "0.01" })],
    ["shows less paid", () => ({ paid: "1.00" })],
  ])("is stopped by a file that %s", async (_news, change) => {
    const t = await refundThenImport(undefined, change);
    expect(choicesIn(await t.task())).toEqual(["dropped", "already_paid"]);
    for (const choice of ["paid_back", undefined])
      await expect(t.staff("pay_refund", choice)).rejects.toMatchObject({ code: "bad_input" });
  });

  test("counts for nothing once it is dropped, whatever staff then say of the file's", async () => {
    const t = await refundThenImport(undefined, () => ({ refunded: "5.00" }));
    await t.staff("pay_refund", "dropped");
    await t.staff("check_refund_overlap", "ours");
    expect([(await t.order("home")).refunded, await t.todo()]).toEqual(["5.00", []]);
  });

  test.each([
    ["all", (paid) => paid, ["already_paid"], (paid) => paid],
    ["5.00", () => "5.00", ["paid_back"], (paid) => (paid - 5).toFixed(2)],
  ])("asks only for the rest, once staff say that the file shows %s of it", async (_part, shown, choices, asked) => {
    const t = await refundThenImport(undefined, (paid) => ({ refunded: shown(paid) }));
    await t.staff("check_refund_overlap", "ours");
    expect([choicesIn(await t.task()), (await t.task()).amount]).toEqual([choices, asked(t.paid)]);
    await t.staff("pay_refund");
    expect((await t.order("home")).refunded).toBe(t.paid);
  });

  test("that fits beside the file's can be paid, with a warning", async () => {
    const t = await refundThenImport(5, () => ({ refunded: "5.00" }));
    expect([choicesIn(await t.task()), (await t.task()).warning]).toEqual([
      ["paid_back"],
      expect.stringContaining("5.00"),
    ]);
  });
});

test("a refund that is confirmed while an import runs is checked against that file", async () => {
  const t = await counter();
  const { paid } = await t.order("home");
  const confirmingFirst = (draft) => ({
    ...draft,
    async publish(release) {
      expect(await t.act("process_refund", { order_id: "home", amount: paid })).toBe("done");
      await draft.publish(release);
    },
  });
  const mirror = { ...t.store.mirror, edit: (work) => t.store.mirror.edit((draft) => work(confirmingFirst(draft))) };
  const { warnings } = await load({ mirror }, { orders: [{ id: "home", refunded: paid }] });

  expect([warnings.length, await t.todo()]).toEqual([2, [`check_refund_overlap ${paid}`, `pay_refund ${paid}`]]);
  await expect(t.staff("pay_refund", "paid_back")).rejects.toMatchObject({ code: "bad_input" });
});

test("a payout that has not reached Stripe is stopped, and goes to staff with a ticket", async () => {
  const desk = await stripeDesk();
  desk.stripe.fault = () => "unreachable";
  await desk.refund(99);
  await load(desk.store, { orders: [{ id: "0100", refunded: "99.00" }] });
  desk.stripe.fault = () => undefined;
  await desk.later(3 * MINUTE);
  const task = (await desk.tasks()).find(({ kind }) => kind === "settle_refund");
  expect([desk.stripe.paidOut(), choicesIn(task), (await desk.books()).tickets.length]).toEqual([
    [],
    ["found", "dropped", "already_paid"],
    1,
  ]);
});

test("and stays stopped if staff say first that the file's refund is this one", async () => {
  const desk = await stripeDesk();
  desk.stripe.fault = () => "unreachable";
  await desk.refund(99);
  await load(desk.store, { orders: [{ id: "0100", refunded: "99.00" }] });
  await desk.desk.shop.completeTask((await desk.tasks())[0].id, { staff: "Sam", choice: "ours" });
  desk.stripe.fault = () => undefined;
  await desk.later(3 * MINUTE);
  expect([desk.stripe.paidOut(), (await desk.tasks()).map(choicesIn)]).toEqual([[], [["found", "already_paid"]]]);
});
