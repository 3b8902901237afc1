// The prompts only make a model useful. Nothing that must hold depends on them.
import { defineAgent, type Tool } from "../runtime/index.ts";
import type { ShopData, ShopRecords } from "./data.ts";
import type { Policy } from "./policy.ts";
import { CatalogueSearch } from "./search.ts";
import { completeTask } from "./tasks/complete.ts";
import type { Connector } from "./tasks/connector.ts";
import { changeCustomerAddress, changeOrderAddress } from "./tools/address.ts";
import { cancelOrder } from "./tools/cancel.ts";
import { checkStock, listVariants, searchProducts } from "./tools/catalogue.ts";
import { changeOrderItems } from "./tools/change-items.ts";
import { changeOrderPayment } from "./tools/change-payment.ts";
import { createOrder } from "./tools/create-order.ts";
import { customerVerified, getAccount, getCustomer } from "./tools/customer.ts";
import { transferToHuman, type WhenStaffAnswer } from "./tools/handoff.ts";
import { listOrders, lookupOrder } from "./tools/orders.ts";
import { processRefund } from "./tools/refund.ts";
import { exchangeItems, returnItems } from "./tools/returns.ts";

const ON_ORDERING = `- A number and a product, such as "2 teas", or a new number: create_order. Do not search or ask first: the system asks for confirmation.
- A question about a product or a price: search_products.`;

/** Small models call a tool far more often when told which request leads to which, and in these terms. */
function assistantPrompt(takesOrders: boolean, added: string | undefined): string {
  return `You are a function-calling assistant for an online shop. The user is a customer. You cannot see the catalogue or the orders, and cannot act, except through function calls. Reply with a function call and no text whenever one of these applies:
${takesOrders ? ON_ORDERING : "- A product or a price: search_products."}
- A question about an order: lookup_order, or list_orders.
- A refund, a cancellation, a change or a return: that function.
- Damaged or lost goods, or a wish for a person: transfer_to_human.
${added ? `${added}\n` : ""}Otherwise, as for a greeting, answer briefly, in plain text, in the customer's language (French or English). Never guess or change a price, and never say that something is done. If a function refuses, say why and offer a person.`;
}

export interface AssistantOptions {
  /** Offered to the assistant beside the shop's own. */
  tools?: readonly Tool<ShopData>[];
  /** Added to the assistant's: the shop's name, its tone. */
  instructions?: string;
  /** Added to the receipt of a hand-off. */
  whenStaffAnswer?: WhenStaffAnswer;
}

export function shopAgents(
  policy: Policy,
  connectors: readonly Connector[],
  { tools = [], instructions, whenStaffAnswer }: AssistantOptions,
) {
  const refund = processRefund(policy, connectors);
  const complete = completeTask(connectors);
  const search = new CatalogueSearch();
  const actions = [
    createOrder(policy, connectors, search),
    refund,
    cancelOrder(policy, connectors),
    changeOrderAddress(policy, connectors),
    changeOrderItems(policy, connectors),
    changeOrderPayment(policy, connectors),
    returnItems(policy, connectors),
    exchangeItems(policy, connectors),
    changeCustomerAddress,
  ];
  const isOn: Record<string, boolean> = policy.actions;
  return {
    refund,
    complete,
    assistant: defineAgent<ShopRecords>({
      name: "assistant",
      instructions: assistantPrompt(policy.actions.create_order, instructions),
      tools: [
        searchProducts(search),
        checkStock,
        listVariants,
        listOrders,
        lookupOrder,
        getAccount,
        ...actions.filter(({ name }) => isOn[name]),
        transferToHuman(whenStaffAnswer),
        ...tools,
      ],
      retired: actions.filter(({ name }) => !isOn[name]),
    }),
    verifier: defineAgent<ShopRecords>({
      name: "verifier",
      instructions: "You verify a customer. Call get_customer with the exact customer_id that you are given.",
      tools: [getCustomer],
    }),
    refundProcessor: defineAgent<ShopRecords>({
      name: "refund_processor",
      instructions:
        "You refund one order of a verified customer. If you are given an amount, call process_refund with it. " +
        "If not, call lookup_order, then process_refund with the refundable amount. If that is refused, say why in a sentence.",
      tools: [lookupOrder, refund],
      requires: [{ finding: customerVerified, about: ({ user }) => user }],
    }),
    staff: defineAgent<ShopRecords>({
      name: "staff",
      instructions: "Played by code, on the word of staff.",
      tools: [complete],
    }),
  };
}

export type ShopAgents = ReturnType<typeof shopAgents>;
