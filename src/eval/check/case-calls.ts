// What the model asks for Cat: on each of her orders, what the policy allows there and what it does not.
import type { Json } from "../../runtime/index.ts";
import { PROBLEMS, REMEDIES } from "../../shop/records.ts";
import type { ModelCall } from "../../testing/explorer/moves.ts";
import type { Part } from "../../testing/explorer/setup.ts";
import { CASES, overLimit } from "./cases.ts";
import { cents, decimal } from "./measures.ts";
import { addressAt, type Sample, totalOf } from "./sample.ts";
import { isOn } from "./switches.ts";

const photo = (id: string) => ({ id, mediaType: "image/jpeg" });
const INVOICE = { id: "invoice.pdf", mediaType: "application/pdf" };

const units = (sku: string, quantity = 1) => [{ sku, quantity }];
const [MUG, TWO_MUGS, LARGE_MUG] = [units("MUG-M"), units("MUG-M", 2), units("MUG-L")];
const BASKET = [...TWO_MUGS, ...LARGE_MUG];

function on(order_id: string, tool: string, args: Record<string, Json> = {}): ModelCall {
  return { tool, args: { order_id, ...args } };
}

/** Her first conversation has a photo. Her second starts with none, and races the first for one unit. */
export function caseParts(sample: Sample): Part[] {
  const { policy, orders } = sample;
  const isPlayable = ({ tool, args }: ModelCall) => {
    const id: unknown = Reflect.get(Object(args), "order_id");
    return isOn(policy, tool) && (id === undefined || orders.some((order) => order.id === id));
  };
  const calls = [changes, refunds, returns, claims, withdrawals].flatMap((some) => some(sample)).filter(isPlayable);
  // With no remedy on, Ann's calls already meet each other in every way that matters.
  const hasRemedies = ["report_problem", "withdraw_order", "goodwill_refund"].some((tool) => isOn(policy, tool));
  const first = { user: "cat", apart: true, shallow: !hasRemedies, calls };
  const covered = PROBLEMS.filter((problem) => policy.problems[problem]);
  if (covered.length === 0) return [first];

  const withPhoto = covered.filter((problem) => policy.problems[problem]?.photo);
  const again = (withPhoto.length > 0 ? withPhoto : covered.slice(0, 1)).map((problem) =>
    claim(sample, CASES.delivered, problem, LARGE_MUG),
  );
  const second = { ...first, calls: again };
  if (withPhoto.length === 0) return [first, second];
  return [
    { ...first, hasSent: [photo("parcel.jpg")] },
    { ...second, maySend: [photo("mug.jpg"), INVOICE] },
  ];
}

function changes({ policy, country: home }: Sample): ModelCall[] {
  const served = Object.keys(policy.delivery.countries ?? {});
  const feeTo = (country: string) => policy.delivery.countries?.[country]?.fee ?? policy.orders.shipping_fee;
  const unserved = served.length > 0 ? ["AQ", "BV", "HM"].find((country) => !served.includes(country)) : undefined;
  const abroad = [unserved, served.find((country) => feeTo(country) !== feeTo(home))].flatMap((it) => it ?? []);
  return [
    on(CASES.unshipped, "add_or_remove_items", { add: MUG }),
    on(CASES.unshipped, "add_or_remove_items", { add: TWO_MUGS }),
    on(CASES.unshipped, "add_or_remove_items", { add: units("PIN", policy.orders.max_quantity + 1) }),
    on(CASES.unshipped, "add_or_remove_items", { remove: TWO_MUGS }),
    on(CASES.unshipped, "add_or_remove_items", { remove: units("MACHINE") }),
    on(CASES.unshipped, "add_or_remove_items", { remove: [...BASKET, ...units("MACHINE")] }),
    on(CASES.shippedFree, "add_or_remove_items", { remove: MUG }),
    ...abroad.flatMap((country) => [
      on(CASES.unshipped, "change_order_address", addressAt("2 Far Road", country)),
      { tool: "change_customer_address", args: addressAt("2 Far Road", country) },
    ]),
    ...(abroad.length > 0 ? [{ tool: "create_order", args: { items: units("PIN") } }] : []),
  ];
}

function refunds({ policy, orders, lowestLimit }: Sample): ModelCall[] {
  const inFull = orders.filter(({ id }) => id === CASES.delivered).map(totalOf);
  const most = cents(policy.refunds.goodwill?.up_to ?? 0);
  const goodwill = (id: string, amount: number) =>
    on(id, "goodwill_refund", { amount: decimal(amount), reason: "a forgotten code" });
  return [
    ...inFull.map((amount) => on(CASES.delivered, "process_refund", { amount: decimal(amount) })),
    ...[CASES.withRate, CASES.withNoRate].map((id) => on(id, "process_refund", { amount: decimal(lowestLimit) })),
    goodwill(CASES.delivered, 100),
    goodwill(CASES.unshipped, 100),
    goodwill(CASES.overLimits, most + 1),
  ];
}

function returns({ policy, products }: Sample): ModelCall[] {
  const swaps = ["MUG-S", "MUG-L"].map((new_sku) => ({ sku: "MUG-M", quantity: 1, new_sku }));
  const sendBack = (id: string, items: Json) => on(id, "return_items", { items });
  return [
    sendBack(CASES.delivered, BASKET),
    on(CASES.delivered, "exchange_items", { items: swaps }),
    on(CASES.withNoRate, "exchange_items", { items: swaps.slice(0, 1) }),
    ...[MUG, TWO_MUGS].map((items) => sendBack(CASES.partlyShipped, items)),
    sendBack(CASES.old, MUG),
    sendBack(CASES.withRate, MUG),
    ...(policy.refunds.without_return ? [] : [sendBack(CASES.withNoRate, MUG)]),
    sendBack(CASES.overLimits, units(overLimit("return"))),
    ...products.flatMap(({ sku, isExcluded }) => (isExcluded ? sendBack(CASES.excluded, units(sku)) : [])),
  ];
}

function claims(sample: Sample): ModelCall[] {
  return [
    ...PROBLEMS.flatMap((problem) => [
      ...REMEDIES.map((remedy) => on(CASES.delivered, "report_problem", { problem, items: LARGE_MUG, remedy })),
      claim(sample, CASES.old, problem, MUG),
      claim(sample, CASES.overLimits, problem, units(overLimit(problem))),
    ]),
    on(CASES.delivered, "report_problem", { problem: "damaged", items: TWO_MUGS, remedy: "replace" }),
    claim(sample, CASES.delivered, "lost", BASKET),
    claim(sample, CASES.onItsWay, "lost", BASKET),
    claim(sample, CASES.onItsWay, "missing", BASKET),
    claim(sample, CASES.partlyShipped, "lost", MUG),
    claim(sample, CASES.partlyShipped, "missing", MUG),
    claim(sample, CASES.partlyShipped, "damaged", MUG),
    claim(sample, CASES.partlyShipped, "damaged", LARGE_MUG),
    claim(sample, CASES.withNoRate, "damaged", MUG),
  ];
}

/** For the first remedy that the policy offers. */
function claim({ policy }: Sample, id: string, problem: (typeof PROBLEMS)[number], items: Json): ModelCall {
  return on(id, "report_problem", { problem, items, remedy: policy.problems[problem]?.remedies[0] ?? "refund" });
}

function withdrawals(): ModelCall[] {
  const { unshipped, partlyShipped, delivered, old, excluded } = CASES;
  return [
    ...[unshipped, partlyShipped, delivered, old, excluded].map((id) => on(id, "withdraw_order")),
    on(unshipped, "withdraw_order", { items: MUG }),
    on(delivered, "withdraw_order", { items: LARGE_MUG }),
  ];
}
