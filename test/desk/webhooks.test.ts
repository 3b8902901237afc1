import { createHmac, randomBytes } from "node:crypto";
import { createShop } from "guichet/shop";
import { call } from "guichet/testing";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { reportShare } from "../../src/desk/shares/reached.ts";
import { resolveConversation } from "../../src/modules/inbox/conversations.ts";
import { eraseCustomer } from "../../src/modules/privacy/erasure.ts";
import { webhooksModule } from "../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../src/modules/webhooks/sender.ts";
import { newEntry } from "../../src/shop/entry.ts";
import { runPeriodic } from "../support/desk.ts";
import { loopback } from "../support/loopback.ts";
import { testDesk } from "../support/server.ts";
import { books, connectTo, DAY, load, MINUTE } from "../support/shop.ts";
import { stripeDesk } from "../support/stripe-desk.ts";

const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;
const SECRET = newSecret();

/** A desk whose endpoints are paths of one receiver, which turns away what is not signed. */
async function deskWithWebhooks(endpoints = { erp: {} }, { secret = SECRET, timeoutMs, open = testDesk } = {}) {
  const posts = [];
  const answers = [];
  const { origin } = await loopback(({ url, headers, body }, response) => {
    try {
      posts.push({ to: url.slice(1), headers, raw: String(body), ...new Webhook(SECRET).verify(body, headers) });
    } catch {
      return response.writeHead(401).end();
    }
    const status = answers.shift() ?? 204;
    if (status !== "hang") response.writeHead(status, { location: "/elsewhere" }).end();
  });
  const config = { webhooks: endpoints };
  const setting = (name) => (name.endsWith("_URL") ? `${origin}/${name.split("_")[2].toLowerCase()}` : secret);
  const sender = webhookSender(parseConfig(config).webhooks, setting, timeoutMs);
  const server = await open({ config, modules: [webhooksModule(parseConfig(config).webhooks, sender)] });
  return {
    ...server,
    posts,
    answers,
    /** What arrives once so much more time has passed, since the last look. */
    async later(ms = 0) {
      server.clock.advance(ms);
      await server.desk.outbox.drain();
      return posts.splice(0);
    },
    async act(tool, args) {
      const chat = await server.talk("C001");
      const turn = await chat.send("Please", call(tool, args));
      if (turn.proposal) await Promise.all([chat.confirm(turn), chat.confirm(turn)]);
      return chat;
    },
    async staff(kind, choice) {
      const [task] = (await server.desk.shop.tasks({ kind })).items;
      await server.desk.shop.completeTask(task.id, { staff: "Sam", choice });
    },
  };
}

const types = (posts) => posts.map(({ type }) => type).sort();
const refund = (t, amount = 5) => t.act("process_refund", { order_id: "0100", amount });

test("a refund that is confirmed twice is told once to each endpoint that wants it, with two servers at work", async () => {
  const t = await deskWithWebhooks({ erp: {}, books: { events: ["refund.*"] }, depot: { events: ["order.placed"] } });
  const second = await t.replica();
  await refund(t, 19.5);
  await second.desk.outbox.drain();
  const posts = await t.later();
  expect(posts.map(({ to }) => to).sort()).toEqual(["books", "erp"]);
  const [{ id, headers, raw }] = posts;
  const data = { order_id: "0100", customer_id: "C001", amount: "19.50", currency: "EUR", staff_task: "pay_refund" };
  expect(posts).toMatchObject([1, 2].map(() => ({ id, type: "refund.completed", data })));
  // As a receiver without the library would check it.
  const hmac = createHmac("sha256", Buffer.from(SECRET.slice(6), "base64"));
  const signature = hmac.update(`${id}.${headers["webhook-timestamp"]}.${raw}`).digest("base64");
  expect(headers).toMatchObject({ "webhook-id": id, "webhook-signature": `v1,${signature}` });
});

test.each([
  ["paid_back", "refund.completed"],
  ["dropped", "refund.dropped"],
])("a payout is told once it is paid, again when it fails, and when staff say %s", async (choice, lastWord) => {
  const t = await deskWithWebhooks({ erp: { events: ["refund.*"] } }, { open: stripeDesk });
  const { stripe } = t;
  stripe.fault = () => "pending";
  await t.refund(40);
  expect(await t.later()).toEqual([]);
  const posts = [];
  for (const outcome of ["succeed", "fail"]) {
    stripe[outcome](stripe.refunds[0]);
    for (const event of [...stripe.events, ...stripe.events]) await t.deliver(event);
    posts.push(...(await t.later()));
  }
  await t.staff("settle_refund", choice);
  posts.push(...(await t.later()));
  expect(posts.map(({ type }) => type)).toEqual(["refund.completed", "refund.failed", lastWord]);
  expect(posts[0].data).toMatchObject({ amount: "40.00", staff_task: null });
  expect(new Set(posts.map(({ id }) => id)).size).toBe(3);
});

test("a payout that staff have made another way is not told as failed", async () => {
  const t = await deskWithWebhooks({ erp: { events: ["refund.*"] } }, { open: stripeDesk });
  const { stripe } = t;
  stripe.fault = () => "pending";
  await t.refund(40);
  await t.later(31 * DAY);
  await t.staff("settle_refund", "paid_back");
  stripe.fail(stripe.refunds[0]);
  await t.deliver(stripe.events.at(-1));
  expect((await t.later()).map(({ type }) => type)).toEqual(["refund.completed"]);
});

test("an order is followed from its placing to its shipping, or its cancellation", async () => {
  const t = await deskWithWebhooks();
  await t.act("create_order", { items: [{ sku: "CAFE-1KG", quantity: 2 }] });
  const order = { lines: [{ sku: "CAFE-1KG", quantity: 2, unit_price: "18.00" }] };
  expect(await t.later()).toMatchObject([{ type: "order.placed", data: { amount: "36.00", order } }]);
  await t.staff("fulfil_order", "paid");
  await t.staff("ship_order");
  expect(types(await t.later())).toEqual(["order.paid", "order.shipped"]);
  await t.act("cancel_order", { order_id: "0105", reason: "ordered by mistake" });
  expect(types(await t.later())).toEqual(["order.cancelled", "refund.completed"]);
});

test.each([
  ["restocked", ["refund.completed", "return.received"]],
  ["refused", ["return.cancelled"]],
])("a return that is %s", async (choice, told) => {
  const t = await deskWithWebhooks();
  await t.act("return_items", { order_id: "0106", items: [{ sku: "TASSE-BLEU-L", quantity: 1 }] });
  const [request] = await t.later();
  expect(request).toMatchObject({ type: "return.requested", data: { goods: [{ sku: "TASSE-BLEU-L", quantity: 1 }] } });
  await t.staff("receive_return", choice);
  const posts = await t.later();
  expect(types(posts)).toEqual(told);
  expect(posts.map(({ data }) => data.settles)).toContain(request.data.id);
});

test.each([
  ["approve", ["approval.approved", "refund.completed"]],
  ["reject", ["approval.rejected"]],
  ["lapse", ["approval.expired"]],
])("an approval: %s", async (decision, told) => {
  const t = await deskWithWebhooks();
  await t.act("process_refund", { order_id: "0102", amount: 216 });
  const [{ type, data }] = await t.later();
  expect([type, data.amount]).toEqual(["approval.requested", "216.00"]);
  if (decision === "lapse") t.clock.advance(8 * DAY);
  await (decision === "lapse" ? runPeriodic(t.desk) : t.admin("POST", `/approvals/${data.id}/${decision}`));
  expect(types(await t.later())).toEqual(told);
});

test("a ticket is opened and resolved once, and a recap that is declined is no news", async () => {
  const t = await deskWithWebhooks();
  const chat = await t.talk("C001");
  await chat.decline(await chat.send("Refund", call("process_refund", { order_id: "0100", amount: 5 })));
  await chat.send("Help", call("transfer_to_human", { reason: "A broken mug" }));
  const data = { id: "T-1001", conversation_id: chat.id, reason: "A broken mug" };
  expect(await t.later()).toMatchObject([{ type: "ticket.opened", data }]);
  for (const told of [["ticket.resolved"], []]) {
    await resolveConversation(t.desk, chat.id, "Sam");
    expect(types(await t.later())).toEqual(told);
  }
});

test("a process that has no guichet.yaml queues them too", async () => {
  const t = await deskWithWebhooks();
  await createShop({ store: await connectTo(t.location) }).refund({ customer: "C001", order: "0100", amount: 5 });
  expect(types(await t.later())).toEqual(["refund.completed"]);
});

test("what is rolled back, or imported, is not told", async () => {
  const [t, other] = [await deskWithWebhooks(), await deskWithWebhooks()];
  const booking = t.store.transaction([], async ({ data }) => {
    await data.book(newEntry({ id: "undone", kind: "refund", at: 1, orderId: "0100", refunded: 100 }));
    throw new Error("rolled back");
  });
  await expect(booking).rejects.toThrow("rolled back");
  await refund(other);
  const { order, product, chatOrders, ...file } = await books(other.store);
  await load(t.store, file);
  expect((await t.books()).order("0100").refunded).toBe("5.00");
  expect(await t.later()).toEqual([]);
});

test("an erased customer's refund is still told, without them, and their ticket is not", async () => {
  const t = await deskWithWebhooks();
  t.answers.push(500, 500);
  await refund(t);
  await t.act("transfer_to_human", { reason: "Private" });
  await t.later();
  await t.staff("pay_refund");
  await eraseCustomer(t.desk, "C001");
  const posts = await t.later(MINUTE);
  expect(posts).toMatchObject([{ type: "refund.completed", data: { order_id: "0100", amount: "5.00" } }]);
  expect(posts[0].raw).not.toContain("C001");
});

describe("a delivery", () => {
  test("is tried again with the same id and body, and follows no redirect", async () => {
    const t = await deskWithWebhooks();
    t.answers.push(500, 307, 429);
    await refund(t);
    const posts = [];
    for (let round = 0; round < 5; round++) posts.push(...(await t.later(MINUTE)));
    expect(posts.map(({ to, raw }) => [to, raw])).toEqual(Array(4).fill(["erp", posts[0].raw]));
    expect(await t.store.outbox.dead(5)).toEqual([]);
  });

  test("is a dead letter after a 410, until it is revived", async () => {
    const t = await deskWithWebhooks();
    t.answers.push(410);
    await refund(t);
    const [{ id }] = await t.later();
    expect(await t.later(DAY)).toEqual([]);
    expect(await t.store.outbox.dead(5)).toMatchObject([{ error: expect.stringMatching(/erp answered 410/) }]);
    await t.store.outbox.revive(t.clock.now());
    expect(await t.later()).toMatchObject([{ id }]);
  });

  test("that hangs is cut, and tried again", async () => {
    const t = await deskWithWebhooks(undefined, { timeoutMs: 400 });
    t.answers.push("hang");
    await refund(t);
    expect(await t.later()).toHaveLength(1);
    expect(await t.later(MINUTE)).toHaveLength(1);
    expect(await t.later(DAY)).toEqual([]);
  });

  test("is signed with both secrets while one replaces the other", async () => {
    const both = await deskWithWebhooks(undefined, { secret: `${newSecret()} ${SECRET}` });
    const wrong = await deskWithWebhooks(undefined, { secret: newSecret() });
    for (const t of [both, wrong]) await refund(t);
    expect([(await both.later()).length, (await wrong.later()).length]).toEqual([1, 0]);
  });
});

test("in team chat, a customer's words mention nobody, link nowhere and stay on their line", async () => {
  const formats = { slack: {}, mattermost: { language: "fr" }, discord: {} };
  const t = await deskWithWebhooks(
    Object.fromEntries(Object.entries(formats).map(([format, rest]) => [format, { format, ...rest }])),
  );
  const words = "`<!channel> @everyone <@U1> [pay](https://evil.example/x) www.evil.example &lt;b\u202e 12.50 ";
  await t.act("transfer_to_human", { reason: words + "é".repeat(1500) });
  const posts = Object.fromEntries((await t.later()).map((post) => [post.to, post]));
  expect(posts.discord.allowed_mentions).toEqual({ parse: [] });
  expect(posts.mattermost.text).toContain("Ticket ouvert");
  for (const text of [posts.slack.text, posts.mattermost.text, posts.discord.content]) {
    expect(text).not.toMatch(/[<>@&\u202e]|:\/\/|evil\.example/);
    expect(text.split("\n").at(-1)).toMatch(/^[^`]+`[^`]*everyone[^`]*12\.50[^`]*`$/);
    expect(text.length).toBeLessThan(2000);
  }
});

test.each([
  [{ erp: { events: ["refund.done"] } }, {}, /webhooks\.erp\.events\.0/],
  [{ "My ERP": {} }, {}, /lower-case/],
  [{ erp: {} }, { SECRET }, /GUICHET_WEBHOOK_ERP_URL/],
  [{ erp: {} }, { SECRET, URL: "https://me:hunter2@erp.example" }, /no password/],
  [{ erp: { url: "https://erp.example" } }, {}, /GUICHET_WEBHOOK_ERP_SECRET/],
  [{ erp: { url: "https://erp.example" } }, { SECRET: "whsec_hunter2" }, /24 random bytes/],
])("a bad setting is named, and no secret quoted: %j", (webhooks, env, cause) => {
  const start = () => webhookSender(parseConfig({ webhooks }).webhooks, (name) => env[name.split("_").at(-1)]);
  expect(start).toThrow(cause);
  expect(start).not.toThrow("hunter2");
});

test("a share that many people reach is posted once an hour, and names none of them", async () => {
  const t = await deskWithWebhooks();
  const reach = (n) => reportShare(t.desk, { share: "uploads", holder: { kind: "address", id: `203.0.113.${n}` } });
  await Promise.all([1, 2, 3].map(reach));
  const posts = await t.later();
  expect(posts.map(({ type, data }) => [type, data])).toEqual([
    ["share.reached", { id: "uploads", customer_id: null }],
  ]);
  await t.later(60 * MINUTE);
  await reach(4);
  expect(types(await t.later())).toEqual(["share.reached"]);
});
