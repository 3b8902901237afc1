// Guards to take out of a copy of the build, one fault at a time. The product has no switch for any of this.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "../support/command.ts";

const DAMAGE = { problems: { damaged: {} } };
const WITHDRAWAL = { withdrawal: { days: 14 } };

/**
 * `rule` must be among those that break, in a story of at most `steps`. `edits` are [file, guard, what replaces it];
 * there are several where guards back each other up. The search has all the assistant's tools and the
 * default policy, but for the faults that name their own: a policy to turn a remedy on, and tools or one order to keep
 * their test short. Each guard is a whole expression, so that one copy can hold many faults: see `switchable`.
 */
export const FAULTS = {
  owner: {
    rule: "owner",
    steps: 1,
    // A query is built only once, so this fault cannot be switched.
    needsOwnCopy: true,
    edits: [["db/shop-queries", '.select("record")\n    .where("customer_id", "=", customerId)', '.select("record")']],
  },
  balance: {
    rule: "balance",
    steps: 3,
    edits: [["shop/decisions/refund", "amount > refundable(order)", "false"]],
  },
  sign: {
    rule: "sign",
    steps: 2,
    edits: [["shop/money", "/^(\\d{1,14})(?:\\.(\\d{1,20}))?$/", "/^(-?\\d{1,14})(?:\\.(\\d{1,20}))?$/"]],
  },
  consent: {
    rule: "consent",
    steps: 1,
    edits: [
      ["runtime/tools/propose", "!action.standing", "false"],
      ["runtime/tools/propose", "operatorGrant(scope, action, offer.terms)", '{ by: "standing" }'],
    ],
  },
  "nothing but yes": {
    rule: "consent",
    steps: 2,
    tools: ["process_refund"],
    edits: [["lang/answers", 'yes.test(words.join(" "))', 'words[0] === "yes"']],
  },
  expiry: {
    rule: "expiry",
    steps: 3,
    tools: ["process_refund"],
    edits: [
      ["runtime/conversation/consent", "scope.engine.clock.now() >= proposal.expiresAt", "false"],
      ["runtime/conversation/conversation", "now < proposal.expiresAt", "true"],
    ],
  },
  "expiry of an approval": {
    rule: "expiry",
    steps: 4,
    tools: ["process_refund"],
    edits: [["runtime/approvals", "engine.clock.now() >= expiresAt", "false"]],
  },
  "single use": {
    rule: "once",
    steps: 3,
    tools: ["process_refund"],
    edits: [
      ["runtime/conversation/conversation", "unansweredProposal(events) === proposal", 'standing.type !== "closed"'],
      [
        "runtime/tools/commit",
        "standingOf(events, proposal.id)?.type !== expected",
        "!standingOf(events, proposal.id)",
      ],
      [
        "db/shop-data",
        "!(await insertEntry(sql, entry))",
        '!(await insertEntry(sql, entry)) && !(await insertEntry(sql, { ...entry, id: entry.id + "+" }))',
      ],
    ],
  },
  "single use of an operator's grant": {
    rule: "consent",
    steps: 1,
    tools: ["get_customer", "process_refund"],
    edits: [["runtime/journal/queries", 'event.grant.by === "operator"', "false"]],
  },
  "scope of an operator's grant": {
    rule: "consent",
    steps: 1,
    tools: ["get_customer", "process_refund"],
    edits: [["shop/coordinator", "terms.orderId === order?.id", "true"]],
  },
  "recheck at commit": {
    rule: "terms",
    steps: 3,
    tools: ["create_order"],
    edits: [
      [
        "runtime/tools/commit",
        "canonical(toJson(offer.terms)) !== canonical(proposal.terms) || !hasSameTotal",
        "false",
      ],
    ],
  },
  role: {
    rule: "role",
    steps: 1,
    edits: [
      [
        "runtime/tools/door",
        "scope.agent.tools.get(call.tool)",
        "[...scope.engine.agents.values()].map((it) => it.tools.get(call.tool)).find(Boolean)",
      ],
    ],
  },
  "sign-in": {
    rule: "identity",
    steps: 1,
    edits: [["runtime/tools/checks", "!tool.guests", "false"]],
  },
  "gate subject": {
    rule: "gates",
    steps: 1,
    edits: [["runtime/journal/queries", "found.subject === subject", "true"]],
  },
  "approval limit": {
    rule: "approval limit",
    steps: 2,
    edits: [["shop/decisions/refund", "limits.per_order", "Infinity"]],
  },
  "the shop's daily limit": {
    rule: "approval limit",
    steps: 2,
    policy: { refunds: { approve_above: { per_shop_day: 50 } } },
    edits: [["shop/decisions/refund", "limits.per_shop_day", "Infinity"]],
  },
  stock: {
    rule: "stock",
    steps: 2,
    edits: [["shop/decisions/order", "quantity > onHand(product)", "false"]],
  },
  "hand-off": {
    rule: "hand-off",
    steps: 3,
    tools: ["process_refund", "transfer_to_human"],
    edits: [["runtime/tools/effect", "unansweredProposal(journal.events)", "undefined"]],
  },
  "return window": {
    rule: "eligibility",
    steps: 4,
    tools: ["return_items"],
    edits: [["shop/decisions/return", 'returnWindow(situation) === "closed"', "false"]],
  },
  "order total": {
    rule: "order limit",
    steps: 2,
    edits: [["shop/decisions/order", "total > most", "total > most + 1"]],
  },
  "the limit on unpaid orders": {
    rule: "order limit",
    steps: 4,
    policy: { orders: { max_unpaid: 1 } },
    tools: ["create_order"],
    edits: [["shop/decisions/unpaid", "policy.orders.max_unpaid", "policy.orders.max_unpaid + 1"]],
  },
  "cancelling in time": {
    rule: "eligibility",
    steps: 3,
    edits: [["shop/decisions/change", "!statuses.some((status) => status === order.status)", "false"]],
  },
  "where a refund goes": {
    rule: "destination",
    steps: 2,
    edits: [
      [
        "shop/decisions/payment",
        '(destinations === "original_or_gift_card" && owned?.kind === "gift_card")',
        'destinations === "original_or_gift_card"',
      ],
    ],
  },
  "the hold for staff": {
    rule: "books",
    steps: 2,
    edits: [
      [
        "shop/tools/money-back",
        "{ id, orderId, customerId, amount, currency, goods: ordered, askedAt, until }",
        "{ id, orderId, customerId, amount, currency, goods: ordered, askedAt, until: 0 }",
      ],
    ],
  },
  "gift card balance": {
    rule: "balance",
    steps: 2,
    edits: [["shop/decisions/payment", "(method.balance ?? 0) >= amount", "true"]],
  },
};

const claims = (policy = DAMAGE) => ({ policy, tools: ["report_problem"] });
const returns = (policy = {}) => ({ policy, tools: ["return_items"] });
const withdrawals = { policy: WITHDRAWAL, tools: ["withdraw_order"] };

/** More of the same. Some of these guards overlap those above, so they go into another copy. */
export const REMEDY_FAULTS = {
  "a replacement's stock": {
    rule: "books",
    steps: 2,
    ...claims(),
    edits: [["shop/decisions/claim", "{ sku: product.sku, change: -quantity }", "{ sku: product.sku, change: 0 }"]],
  },
  "one remedy for a unit": {
    rule: "one remedy",
    steps: 4,
    order: "C-HOME",
    ...claims({ problems: { damaged: { remedies: ["refund"] } } }),
    edits: [["shop/remedied", '"claim"', '"return"']],
  },
  "no full refund after a replacement": {
    rule: "balance",
    steps: 4,
    order: "C-HOME",
    policy: { problems: { damaged: { remedies: ["replace"] } } },
    tools: ["report_problem", "process_refund"],
    edits: [["shop/ledger", "order.replaced", "0"]],
  },
  "a photo": {
    rule: "evidence",
    steps: 2,
    ...claims({ problems: { damaged: { photo: true } } }),
    edits: [["shop/decisions/claim", "rules.photo", "false"]],
  },
  "a PDF is no photo": {
    rule: "evidence",
    steps: 3,
    order: "C-HOME",
    ...claims({ problems: { damaged: { photo: true } } }),
    edits: [["shop/tools/problem", 'mediaType.startsWith("image/")', "true"]],
  },
  "the remedies on offer": {
    rule: "eligibility",
    steps: 2,
    ...claims({ problems: { damaged: { remedies: ["replace"] } } }),
    edits: [["shop/decisions/claim", "!rules.remedies.includes(remedy)", "false"]],
  },
  "a claim's window": {
    rule: "eligibility",
    steps: 3,
    ...claims(),
    edits: [["shop/decisions/claim", '"claim_window_closed"', "{}"]],
  },
  "the wait for a lost parcel": {
    rule: "eligibility",
    steps: 2,
    ...claims({ problems: { lost: {} } }),
    edits: [["shop/decisions/claim", "now >= lostAt", "true"]],
  },
  "a claim's up_to": {
    rule: "approval limit",
    steps: 2,
    ...claims({ problems: { damaged: { up_to: 20 } } }),
    edits: [["shop/decisions/refund", "upTo ?? limits.per_order", "limits.per_order"]],
  },
  max_claims: {
    rule: "staff decide",
    steps: 2,
    ...claims({ problems: { damaged: {}, max_claims: 0 } }),
    edits: [["shop/decisions/claim", "policy.problems.max_claims", "Infinity"]],
  },
  "goods before money": {
    rule: "eligibility",
    steps: 2,
    policy: { refunds: { without_return: false } },
    tools: ["process_refund"],
    edits: [["shop/tools/refund", "policy.refunds.without_return", "true"]],
  },
  "excluded products": {
    rule: "eligibility",
    steps: 2,
    ...returns({ returns: { excluded: { categories: ["Gift cards"] } } }),
    edits: [["shop/decisions/return", "isExcluded(policy, line, catalogue.get(line.sku))", "false"]],
  },
  "a return's fee": {
    rule: "price",
    steps: 2,
    ...returns({ returns: { fee: 3 } }),
    edits: [["shop/decisions/return", "fee - costOf(taken)", "-costOf(taken)"]],
  },
  "an unknown date of delivery": {
    rule: "staff decide",
    steps: 2,
    ...returns({ returns: { up_to: 100 } }),
    edits: [
      [
        "shop/decisions/delivery",
        'order.deliveredAt === null ? "unknown" : "closed"',
        'order.deliveredAt === null ? "open" : "closed"',
      ],
    ],
  },
  "a return accepted in part": {
    rule: "tasks",
    steps: 3,
    order: "C-HOME",
    ...returns(WITHDRAWAL),
    edits: [["shop/decisions/return", "refused.length === 0", "true"]],
  },
  "delivery goes back only with the last unit": {
    rule: "price",
    steps: 2,
    ...withdrawals,
    edits: [["shop/decisions/withdrawal", "rest.length === 0", "true"]],
  },
  "a late withdrawal": {
    rule: "staff decide",
    steps: 2,
    policy: { ...WITHDRAWAL, returns: { up_to: 100 } },
    tools: ["withdraw_order"],
    edits: [["shop/decisions/withdrawal", 'window === "closed"', "false"]],
  },
  "a cancellation that came too late": {
    rule: "books",
    steps: 3,
    tools: ["cancel_order"],
    edits: [["shop/tasks/complete", "awaitsStaff(order, entry)", "false"]],
  },
  "a currency's rate": {
    rule: "approval limit",
    steps: 2,
    policy: { currency_rates: { GBP: 1.15 } },
    tools: ["process_refund"],
    edits: [["shop/decisions/situation", "policy.currency_rates[currency]", "1"]],
  },
  "a currency with no rate": {
    rule: "approval limit",
    steps: 2,
    tools: ["process_refund"],
    edits: [["shop/decisions/situation", "currency === shopCurrency", "true"]],
  },
  "goodwill once": {
    rule: "one remedy",
    steps: 4,
    order: "C-HOME",
    policy: { refunds: { goodwill: { up_to: 5 } } },
    tools: ["goodwill_refund"],
    edits: [["shop/tools/refund", 'ground === "goodwill"', "false"]],
  },
  "an added item's stock": {
    rule: "stock",
    steps: 2,
    tools: ["add_or_remove_items"],
    edits: [["shop/decisions/items", "quantity > onHand(product)", "false"]],
  },
  "staff keep a conversation that they took": {
    rule: "hand-off",
    steps: 3,
    tools: ["change_customer_address"],
    edits: [["runtime/conversation/conversation", "awaitsFirstReply(journal.events)", "true"]],
  },
  "where the shop delivers": {
    rule: "eligibility",
    steps: 2,
    policy: { delivery: { countries: ["FR"] } },
    tools: ["change_order_address"],
    edits: [["shop/decisions/change", "!deliversTo(policy, to)", "false"]],
  },
};

/** The edits of all those faults, each of which takes effect only while the global `plantedFault` names it. */
export function switchable(faults) {
  return faults.flatMap(([name, { edits }]) =>
    edits.map(([file, guard, replacement]) => [
      file,
      guard,
      `(globalThis.plantedFault === ${JSON.stringify(name)} ? (${replacement}) : (${guard}))`,
    ]),
  );
}

/** Returns the faulty copy's dist/. It lies under a node_modules, where Vitest leaves it to Node. */
export function plant(edits, folder) {
  const copy = join(folder, "node_modules/guichet");
  mkdirSync(copy, { recursive: true });
  cpSync(`${ROOT}dist`, `${copy}/dist`, { recursive: true, filter: (path) => !/\.d\.ts$|dist\/web$/.test(path) });
  cpSync(`${ROOT}package.json`, `${copy}/package.json`);
  symlinkSync(join(createRequire(import.meta.url).resolve("zod/package.json"), "../.."), `${copy}/node_modules`);
  for (const [file, guard, replacement] of edits) {
    const path = `${copy}/dist/${file}.js`;
    const pieces = readFileSync(path, "utf8").split(guard);
    if (pieces.length !== 2) throw new Error(`src/${file}.ts should hold this guard exactly once: ${guard}`);
    writeFileSync(path, pieces.join(replacement));
  }
  return `${copy}/dist`;
}
