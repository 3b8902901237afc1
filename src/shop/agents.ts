import { defineAgent, type Tool } from "../runtime/index.ts";
import type { ShopData, ShopRecords } from "./data.ts";
import type { Policy, StaffRole } from "./policy.ts";
import { assistantPrompt, briefingIn, type PromptStyle } from "./prompts.ts";
import { CatalogueSearch } from "./search.ts";
import { staffPolicy } from "./staff/policy.ts";
import { completeTask } from "./tasks/complete.ts";
import type { Connector } from "./tasks/connector.ts";
import { changeCustomerAddress, changeOrderAddress } from "./tools/address.ts";
import { cancelOrder } from "./tools/cancel.ts";
import { checkStock, listVariants, searchProducts } from "./tools/catalogue.ts";
import { addOrRemoveItems, changeOrderItems } from "./tools/change-items.ts";
import { changeOrderPayment } from "./tools/change-payment.ts";
import { createOrder } from "./tools/create-order.ts";
import { customerVerified, getAccount, getCustomer } from "./tools/customer.ts";
import { transferToHuman, type WhenStaffAnswer } from "./tools/handoff.ts";
import { listOrders, orderLookup } from "./tools/orders.ts";
import { reportProblem, takesClaims } from "./tools/problem.ts";
import { goodwillRefund, processRefund } from "./tools/refund.ts";
import { exchangeItems, returnItems } from "./tools/returns.ts";
import { WITHDRAW_TOOL, withdrawOrder } from "./tools/withdraw.ts";

export interface AssistantOptions {
  /** Offered to the assistant beside the shop's own. */
  tools?: readonly Tool<ShopData>[];
  /** Added to the assistant's: the shop's name, its tone. */
  instructions?: string;
  /** Default `full`. `terse` is a shorter one, for small local models. */
  prompt?: PromptStyle;
  /** In which the assistant is told today's date, such as `Europe/Paris`. Default UTC. */
  timeZone?: string;
  /** Added to the receipt of a hand-off. */
  whenStaffAnswer?: WhenStaffAnswer;
}

export function shopAgents(
  policy: Policy,
  connectors: readonly Connector[],
  { tools = [], instructions, prompt = "full", timeZone, whenStaffAnswer }: AssistantOptions,
  search = new CatalogueSearch(),
) {
  const refund = processRefund(policy, connectors, "staff");
  const lookupOrder = orderLookup(policy);
  const complete = completeTask(policy, connectors);
  const actions = [
    createOrder(policy, connectors, search),
    ...orderActions(policy, connectors),
    changeCustomerAddress(policy),
  ];
  const isOn: Record<string, boolean> = {
    ...policy.actions,
    report_problem: takesClaims(policy),
    withdraw_order: policy.withdrawal !== undefined,
    goodwill_refund: policy.refunds.goodwill !== undefined,
  };
  return {
    refund,
    complete,
    assistant: defineAgent<ShopRecords>({
      name: "assistant",
      instructions: assistantPrompt(
        prompt,
        { takesOrders: policy.actions.create_order, takesClaims: takesClaims(policy) },
        instructions,
      ),
      briefing: briefingIn(timeZone),
      continues: prompt === "full",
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
    byRole: { admin: actingAs("admin", policy, connectors), agent: actingAs("agent", policy, connectors) },
  };
}

/** What can be done to an order that exists. Each role has its own, so their schemas are built once, outside them. */
function orderActions(policy: Policy, connectors: readonly Connector[]) {
  return [
    processRefund(policy, connectors, "customer"),
    cancelOrder(policy, connectors),
    changeOrderAddress(policy, connectors),
    changeOrderItems(policy, connectors),
    addOrRemoveItems(policy, connectors),
    changeOrderPayment(policy, connectors),
    returnItems(policy, connectors),
    exchangeItems(policy, connectors),
    reportProblem(policy, connectors),
    withdrawOrder(policy, connectors),
    goodwillRefund(policy, connectors),
  ];
}

/** Staff get the assistant's own actions, under the rules of their role. */
function actingAs(role: StaffRole, policy: Policy, connectors: readonly Connector[]) {
  const isOn = ({ name }: { name: string }) => name !== WITHDRAW_TOOL || policy.withdrawal !== undefined;
  const actions = orderActions(staffPolicy(policy, role), connectors);
  return defineAgent<ShopRecords>({
    name: `staff_${role}`,
    instructions: "Played by code, on terms that a member of staff has read.",
    tools: actions.filter(isOn),
    retired: actions.filter((action) => !isOn(action)),
  });
}

export type ShopAgents = ReturnType<typeof shopAgents>;
