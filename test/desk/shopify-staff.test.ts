import { expect, test } from "vitest";
import { ordersAs } from "../support/orders.ts";
import { numberOf } from "../support/shopify/books.ts";
import { shopifyDesk } from "../support/shopify/desk.ts";
import { staffMember } from "../support/staff.ts";

async function agentAtWork() {
  const server = await shopifyDesk();
  const customer = String(numberOf(server.alice));
  return { server, customer, ...ordersAs(await staffMember(server, "Sam"), customer) };
}

test("an agent's cancellation is sent to Shopify once, and the customer hears each step", async () => {
  const { server, customer, preview } = await agentAtWork();
  const { shopify, unshipped, settle, admin } = server;
  const chat = await server.talk(customer);
  const standing = async (run) => (await admin("GET", `/conversations/${run}`)).json.action.status;
  const offer = await preview("cancel_order", "#1002");
  const beside = { conversation_id: chat.id, tell_customer: true };
  const [{ json }] = await Promise.all([offer.confirm(beside), offer.confirm(beside)]);
  await server.later();
  expect([await standing(json.trace), unshipped.refunds]).toEqual(["pending", []]);

  await settle();
  await settle();
  expect([shopify.count("orderCancel"), shopify.refunded(unshipped)]).toEqual([1, 18_00]);
  expect([await standing(json.trace), await server.tasks(), server.errors]).toEqual(["booked", [], []]);
  expect((await chat.transcript()).messages.map(({ text }) => text)).toEqual([
    expect.stringContaining("requested"),
    expect.stringContaining("cancelled"),
    expect.stringContaining("18.00"),
  ]);
});

test("an agent's refund goes by what Shopify says as it is confirmed, and is paid there", async () => {
  const { server, preview, act } = await agentAtWork();
  const { shopify, delivered } = server;
  const offer = await preview("process_refund", "#1001", { amount: 10 });
  shopify.fault = () => "unreachable";
  expect((await offer.confirm({ key: "in an outage" })).json.preview.reason).toBe("shop_unreachable");
  shopify.fault = () => undefined;
  // A colleague makes the same refund in Shopify's admin, and its webhook has not come.
  shopify.refund(delivered, 10_00);
  expect((await offer.confirm()).json.status).toBe("changed");

  expect((await act("process_refund", "#1001", { amount: 5 })).status).toBe("booked");
  await server.settle();
  expect([shopify.refunded(delivered), (await server.order("#1001")).refunded]).toEqual([15_00, "15.00"]);
  expect([shopify.count("refundCreate"), await server.tasks()]).toEqual([1, []]);
});
