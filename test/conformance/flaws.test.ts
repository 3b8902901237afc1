// The suite has to be able to fail. Each flaw is put into a connector that passes the same case without it.
import { conformanceCases } from "guichet/conformance";
import { PlatformError } from "guichet/desk";
import { expect, test } from "vitest";
import { tinyHarness } from "./tiny-shop.ts";

const run = (harness, part) =>
  conformanceCases(harness)
    .find(({ name }) => name.includes(part))
    .run();

const afterError = (then) => (sound) => ({
  refund: (...input) => sound.refund(...input).catch(() => then(() => sound.refund(...input))),
});
const saying = (outcome) => afterError(() => Promise.reject(new PlatformError(outcome, "no answer")));
const withOrders = (changes) => (sound, call) => ({ orders: { ...sound.orders, ...changes(sound.orders, call) } });
const listing = (change) =>
  withOrders(({ list }) => ({
    list: (query) => list(query).then((page) => ({ ...page, records: change(page.records, query) })),
  }));
const translating = (change) => (sound) => ({
  orders: { ...listing((all) => all.map(change))(sound).orders, read: (ref) => sound.orders.read(ref).then(change) },
});

const REFUND = "a refund is made at most once when";
const TWICE = /at most once.* request 2 \(POST \/refund\).* 18\.00 EUR paid back/;

test.each([
  ["retries a refund", afterError((again) => again()), `${REFUND} a reply is lost`, TWICE],
  ["says not_run when no reply comes", saying("not_run"), `${REFUND} the connection is cut`, TWICE],
  ["says refused after a 500", saying("refused"), `${REFUND} a 500`, /called failed only if.* 9\.00 EUR paid back/],
  [
    "drops the mark",
    (_, call) => ({ refund: ({ ref }, { amount }) => call("refund", ref, amount) }),
    "a refund is made once",
    /to end as done when nothing goes wrong.*in doubt/,
  ],
  [
    "books a refund and pays nothing",
    (_, call) => ({ refund: ({ ref }, { amount, mark }) => call("book", ref, amount, mark) }),
    "a refund is made once",
    /called done only if.* 0\.00 EUR paid back/,
  ],
  ["skips a page", listing((all, { cursor }) => (cursor ? [] : all)), "misses no order", /order 3 .*no such order/],
  [
    "pages by the time of change",
    withOrders((_, call) => ({ list: ({ cursor }) => call("listByChange", Number(cursor)) })),
    "misses no order",
    /order 3 .*no such order/,
  ],
  ["has a wrong amount", translating((order) => ({ ...order, paid: 36 })), "first sync", /same amount paid/],
  [
    "gives every order to one customer",
    translating((order) => ({ ...order, customer: { ...order.customer, ref: "1" } })),
    "someone else's",
    /1 to find no order after a sync/,
  ],
  [
    "does not see a shipment",
    translating((order) => ({ ...order, status: "processing" })),
    "ships after the recap",
    /to stay shipped and paid.* as cancelled/,
  ],
  ["checks no signature", () => ({ webhook: () => [] }), "forged webhook", /no signature to be refused/],
])("a connector that %s is caught", async (_, flaw, name, failure) => {
  expect(await run(() => tinyHarness(), name)).toMatchObject({ status: "passed" });
  await expect(run(() => tinyHarness(flaw), name)).rejects.toThrow(failure);
});

test("what the connector or the harness does not do is skipped, and a bad harness is named", async () => {
  const harness = await tinyHarness();
  for (const name of ["a return is made once", "a replacement is made once", "a chat order is made at most once"])
    expect(await run(harness, name)).toEqual({ status: "skipped", detail: "the connector leaves this to staff" });
  expect(await run({ ...harness, pageSize: undefined }, "misses no order")).toMatchObject({ status: "skipped" });

  await expect(run({ ...harness, ship: undefined }, "first sync")).rejects.toThrow("the harness has a bad ship");
  const read = (order) => ({ ...harness.read(order), total: 36.5 });
  await expect(run({ ...harness, read }, "first sync")).rejects.toThrow("bad total: expected whole minor units");
  const bypassing = { ...harness, connect: () => harness.connect(harness.url) };
  await expect(run(bypassing, "first sync")).rejects.toThrow("does not use the address");
});

test("a platform that works in the background is waited for", async () => {
  const slowly = (sound) => ({ cancel: async (order) => void setTimeout(() => sound.cancel(order), 100) });
  const harness = { ...(await tinyHarness(slowly)), lagMs: 400 };
  expect(await run(harness, "a cancellation with its refund is made once")).toMatchObject({ status: "passed" });
});
