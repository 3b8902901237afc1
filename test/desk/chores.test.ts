import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { runPeriodic } from "../support/desk.ts";
import { testDesk } from "../support/server.ts";
import { DAY } from "../support/shop.ts";
import { refundAsked } from "../support/staff.ts";

test("after a week, the chores give an unpaid order's stock back and let an approval lapse", async () => {
  const server = await testDesk({ model: undefined });
  const { admin, books, clock, desk } = server;
  const { chat, id } = await refundAsked(server, "0102");
  await chat.confirm(await chat.send("3 cafés 1 kg"));
  const standing = async () => {
    await runPeriodic(desk);
    return [(await books()).product("CAFE-1KG").stock, (await admin("GET", "/approvals?status=decided")).json.items];
  };
  clock.advance(6 * DAY);
  expect(await standing()).toEqual([497, []]);
  clock.advance(DAY);
  expect(await standing()).toMatchObject([500, [{ id, status: "expired" }]]);
  expect(await desk.store.read(chat.id)).not.toEqual([]);
});

test.each(["approve", "reject", "lapse"])(
  "a cancellation that is switched off while it waits frees its money when staff %s it",
  async (ending) => {
    const config = { refunds: { approve_above: { per_order: 0 } } };
    const first = await testDesk({ config });
    const chat = await first.talk("C001");
    const recap = await chat.send("Cancel it", call("cancel_order", { order_id: "0105" }));
    await chat.confirm(recap);

    const { desk, admin, clock, books, errors } = await first.replica({ config: { actions: { cancel_order: false } } });
    if (ending === "lapse") clock.advance(7 * DAY);
    else expect((await admin("POST", `/approvals/${recap.proposal.id}/${ending}`)).status).toBe(200);
    await runPeriodic(desk);
    const { held } = await desk.store.data.orderOf("C001", "0105", 0);
    expect([held, (await books()).order("0105").status, await desk.shop.approvals(), errors]).toEqual([
      0,
      "pending",
      [],
      [],
    ]);
  },
);
