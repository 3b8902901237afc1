import { parse } from "csv-parse/sync";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { runPeriodic } from "../../support/desk.ts";
import { testDesk } from "../../support/server.ts";
import { demoShop, fakeClock } from "../../support/shop.ts";

test("the figures tell actions from silence, count each conversation once, and survive compaction", async () => {
  const { talk, admin, desk } = await testDesk({ clock: fakeClock(Date.parse("2026-03-02T23:30:00Z")) });
  const [quiet, served, upset] = [await talk(), await talk("C001"), await talk("C002")];
  await quiet.send("Hello", say("Hello."));
  await served.send("Refund", call("process_refund", { order_id: "0100", amount: 500 }), say("I cannot."));
  await served.confirm(await served.send("Less", call("process_refund", { order_id: "0100", amount: 19.5 })));
  await upset.send("Hello", say("Hello."));
  await upset.send("Help", call("transfer_to_human", { reason: "The parcel never arrived" }));

  const figures = (await admin("GET", "/stats?days=2")).json;
  expect(figures).toMatchObject({
    days: [
      { date: "2026-03-01", action: 0, silence: 0, handoff: 0, refunded: "0.00" },
      { date: "2026-03-02", action: 1, silence: 1, handoff: 1, refunded: "19.50" },
    ],
    handoffs: [{ reason: "delivery", count: 1 }],
    rules: [{ kind: "refusal", rule: "exceeds_refundable", count: 1 }],
  });
  await runPeriodic(desk);
  expect((await admin("GET", "/stats?days=2")).json).toEqual(figures);
  expect((await admin("GET", "/stats?days=1&utc_offset=60")).json.days).toEqual([
    { ...figures.days[1], date: "2026-03-03" },
  ]);
});

test("no cell of a download starts a formula, whether it is split at commas or at semicolons", async () => {
  const file = demoShop();
  file.customers[0].name = "@SUM(1)";
  const { talk, admin } = await testDesk({ file, model: undefined });
  const messages = ["=1+1", "+1+1", '-2+3,"x"', "a;=1+1", 'a"; =1+1'];
  for (const text of messages) await (await talk("C001")).send(text);

  const { text, headers } = await admin("GET", "/conversations.csv");
  expect(headers.get("content-disposition")).toContain("attachment");
  const rows = parse(text, { columns: true, bom: true });
  expect(rows.map((row) => row.last_message.replaceAll("'", "")).sort()).toEqual(messages.toSorted());
  const cells = [...rows.flatMap(Object.values), ...text.split(/[;\n]/)];
  expect(cells.filter((cell) => /^[ "]*[=+\-@]/.test(cell))).toEqual([]);
});
