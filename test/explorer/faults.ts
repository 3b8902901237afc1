// Guards to take out of a copy of the build, one fault at a time. The product has no switch for any of this.
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ROOT } from "../support/command.ts";

/**
 * `rule` must be among those that break, in a story of at most `steps`. `edits` are [file, guard, what replaces it];
 * there are several where guards back each other up. The search has all the assistant's tools and the
 * default policy, but for the few faults that name their own to keep their test short.
 */
export const FAULTS = {
  owner: {
    rule: "owner",
    steps: 1,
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
    edits: [["shop/money", "/^(\\d{1,14})", "/^(-?\\d{1,14})"]],
  },
  consent: {
    rule: "consent",
    steps: 1,
    edits: [
      ["runtime/tools/propose", "!action.standing &&", "false &&"],
      ["runtime/tools/propose", "action.standing ?", "true ?"],
    ],
  },
  "nothing but yes": {
    rule: "consent",
    steps: 2,
    edits: [["lang/answers", 'yes.test(words.join(" "))', 'words[0] === "yes"']],
  },
  expiry: {
    rule: "expiry",
    steps: 3,
    edits: [
      ["runtime/conversation/consent", "scope.engine.clock.now() >= proposal.expiresAt", "false"],
      ["runtime/conversation/conversation", "&& now < proposal.expiresAt", ""],
    ],
  },
  "expiry of an approval": {
    rule: "expiry",
    steps: 4,
    tools: ["process_refund"],
    edits: [["runtime/approvals", "|| engine.clock.now() >= expiresAt", ""]],
  },
  "single use": {
    rule: "once",
    steps: 3,
    edits: [
      ["runtime/conversation/conversation", "unansweredProposal(events) === proposal", 'standing.type !== "closed"'],
      ["runtime/tools/commit", "?.type !== expected", "=== undefined"],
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
    edits: [["runtime/journal/queries", "event.grant.id === id", "false"]],
  },
  "scope of an operator's grant": {
    rule: "consent",
    steps: 1,
    edits: [["shop/coordinator", "terms.orderId === order?.id &&", ""]],
  },
  "recheck at commit": {
    rule: "terms",
    steps: 3,
    edits: [
      [
        "runtime/tools/commit",
        "canonical(toJson(offer.terms)) !== canonical(proposal.terms) || offer.total !== proposal.total",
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
    edits: [["runtime/journal/queries", "&& found.subject === subject", ""]],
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
    edits: [
      ["runtime/tools/effect", "const waiting = unansweredProposal(journal.events)", "const waiting = undefined"],
    ],
  },
  "return window": {
    rule: "eligibility",
    steps: 4,
    tools: ["return_items"],
    edits: [["shop/decisions/return", "now - since > days * DAY_MS", "false"]],
  },
  "order total": {
    rule: "order limit",
    steps: 2,
    edits: [["shop/decisions/order", "total > most ?", "total > most + 1 ?"]],
  },
  "cancelling in time": {
    rule: "eligibility",
    steps: 3,
    edits: [["shop/decisions/change", "!statuses.some((status) => status === order.status)", "false"]],
  },
  "where a refund goes": {
    rule: "destination",
    steps: 2,
    edits: [["shop/decisions/payment", 'owned?.kind === "gift_card")', "true)"]],
  },
  "the hold for staff": {
    rule: "books",
    steps: 2,
    edits: [["shop/tools/money-back", "until: context.until", "until: 0"]],
  },
  "gift card balance": {
    rule: "balance",
    steps: 2,
    edits: [["shop/decisions/payment", "(method.balance ?? 0) >= amount", "true"]],
  },
};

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
