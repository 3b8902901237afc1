// The most that one customer could get back with no approval from staff. It is found by asking the shop's own decision
// about ever larger amounts, on an order that is new and has had nothing back.
import { approvalFor } from "../../../shop/decisions/refund.ts";
import { presentOrder } from "../../../shop/ledger.ts";
import { type Currency, MAX_AMOUNT } from "../../../shop/money.ts";
import type { Policy } from "../../../shop/policy.ts";
import { type Order, PROBLEMS } from "../../../shop/records.ts";

const DAYS = 30;

const NEW_ORDER: Order = {
  ...{ id: "", customerId: null, status: "delivered", total: 0, shipping: 0, paid: 0, refunded: 0 },
  ...{ placedAt: null, deliveredAt: null, paymentRef: null, paymentMethod: null, address: null },
  ...{ parcels: [], lines: [] },
};

/** In minor units of the shop's currency. */
export interface Exposure {
  perOrder: number;
  /** The action that gives `perOrder`. */
  through: string | null;
  moneyIn30Days: number;
  /** The limits for a customer add up refunds only, so these come on top. */
  replacementsIn30Days: number;
}

/** One way of getting something back. A claim counts towards `max_claims`. */
type Way = { tool: string; upTo: number | undefined; gives: "money" | "goods"; isClaim?: boolean };

export function exposureUnder(policy: Policy, offers: (tool: string) => boolean, currency: Currency): Exposure {
  const situation = { order: presentOrder(NEW_ORDER, []), customer: undefined, currency, shopCurrency: currency };
  const most = (upTo: number | undefined, earlier = 0) => {
    const history = { toCustomerIn30Days: [{ amount: earlier }], byShopInADay: [] };
    return largest((amount) => !approvalFor({ ...situation, policy, now: 0 }, amount, history, upTo));
  };
  const { max_claims: maxClaims } = policy.problems;
  const open = waysUnder(policy)
    .filter(({ tool, isClaim }) => offers(tool) && !(isClaim && maxClaims === 0))
    .map((way) => ({ ...way, most: most(way.upTo) }))
    .filter((way) => way.most > 0)
    .sort((a, b) => b.most - a.most);

  // With enough orders, only the limits for a customer and for a day hold the money back.
  let withManyOrders = 0;
  for (let day = 0; day < DAYS; day++) withManyOrders += most(MAX_AMOUNT, withManyOrders);
  const paying = open.filter(({ gives }) => gives === "money");
  const claimed = (ways: typeof open) => Math.min(MAX_AMOUNT, maxClaims * (ways[0]?.most ?? 0));
  return {
    perOrder: open[0]?.most ?? 0,
    through: open[0]?.tool ?? null,
    moneyIn30Days: paying.some(({ isClaim }) => !isClaim) ? withManyOrders : Math.min(withManyOrders, claimed(paying)),
    replacementsIn30Days: claimed(open.filter(({ gives }) => gives === "goods")),
  };
}

function waysUnder({ refunds, changes, returns, problems }: Policy): Way[] {
  const paying = (tools: string[], upTo?: number) => tools.map((tool): Way => ({ tool, upTo, gives: "money" }));
  const changing = ["cancel_order", "add_or_remove_items", "change_order_items", "change_order_payment"];
  const claims = PROBLEMS.flatMap((problem) => {
    const { remedies = [], up_to: upTo } = problems[problem] ?? {};
    return remedies.map((remedy): Way => {
      return { tool: "report_problem", upTo, gives: remedy === "replace" ? "goods" : "money", isClaim: true };
    });
  });
  return [
    ...paying(refunds.without_return ? ["process_refund"] : []),
    ...paying(changes.statuses.length > 0 ? changing : [], changes.up_to),
    ...paying(returns.statuses.length > 0 ? ["return_items", "exchange_items"] : [], returns.up_to),
    ...[changes.up_to, returns.up_to].flatMap((upTo) => paying(["withdraw_order"], upTo)),
    ...claims,
    { tool: "goodwill_refund", upTo: refunds.goodwill?.up_to, gives: "money", isClaim: true },
  ];
}

/** The largest amount that passes, given that every smaller one does too. */
function largest(passes: (amount: number) => boolean): number {
  let [low, high] = [0, MAX_AMOUNT];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
