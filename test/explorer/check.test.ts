import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configFor } from "../../src/cli/init/templates.ts";
import { quickCommand } from "../support/quick-command.ts";

// The other test files keep the cores busy.
const CHECK = ["check", "--jobs", "1"];
const SHALLOW = [...CHECK, "--depth", "2", "--walks", "0"];

function shopFolder(files = {}) {
  const command = quickCommand();
  const write = (name, text) => writeFileSync(join(command.folder, name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { ...command, write };
}

test("the shop breaks no rule, in a run that commits every action and has staff end their tasks", async () => {
  const { code, stdout } = await shopFolder().guichet([...CHECK, "--depth", "2", "--walks", "15", "--json"]);
  const report = JSON.parse(stdout);
  expect([code, report]).toMatchObject([0, { depth: 2, violations: [] }]);
  const actions = Object.entries(report.tools).filter(([, { kind }]) => kind === "action");
  expect([actions.length, actions.filter(([, { commits }]) => commits === 0)]).toEqual([12, []]);
  expect(Object.keys(report.moves)).toEqual(expect.arrayContaining(["approve", "job"]));
}, 300_000);

test("nor under the policy that init writes, with countries, rates and fees, where each remedy gets through", async () => {
  const written = configFor({ name: "Shop" }).replace("fee: 0", "fee: 3");
  const more = "delivery: { days: 3, countries: { FR: { fee: 4.90 }, BE: null } }\ncurrency_rates: { GBP: 1.15 }";
  const { json } = shopFolder({ "guichet.yaml": `${written}\n${more}` });
  const { violations, tools, moves } = await json([...CHECK, "--depth", "2", "--walks", "3"]);
  const remedies = ["report_problem", "withdraw_order", "goodwill_refund", "add_or_remove_items", "return_items"];
  const untried = remedies.filter((name) => tools[name].commits === 0);
  expect([violations, untried, moves.attach > 0]).toEqual([[], [], true]);
  expect(Object.values(tools).flatMap(({ refusals }) => Object.keys(refusals))).toEqual(
    expect.arrayContaining(["return_first", "photo_needed", "item_excluded", "not_lost_yet", "delivery_fee_differs"]),
  );
}, 300_000);

test("the default depth commits two actions in a row", async () => {
  const report = await shopFolder().json([...CHECK, "--tools", "change_customer_address", "--walks", "0"]);
  expect(report).toMatchObject({ depth: 4, violations: [], search: { inARow: 2 } });
  expect(Object.keys(report.moves)).toEqual(expect.arrayContaining(["decline", "wait", "restart"]));
}, 300_000);

test("it follows the policy in guichet.yaml", async () => {
  const { json } = shopFolder({
    "guichet.yaml": `
      actions: { exchange_items: false }
      orders: { shipping_fee: 4.90, free_shipping_from: 15, max_quantity: 3, exact_ids: true }
      changes: { within_hours: 2, cancel_reasons: [mistake], statuses: [processing] }
      refunds: { approve_above: { per_order: 0 }, returns_to: original }`,
  });
  const { violations, tools } = await json(SHALLOW);
  expect([violations, tools.exchange_items]).toEqual([[], undefined]);
  expect(tools.cancel_order).toMatchObject({ sentToStaff: 1, commits: 1, refusals: { reason_not_accepted: 2 } });
});

test("a rule of the user's fails the run, and its saved story fails until the policy is mended", async () => {
  const { guichet, write } = shopFolder({
    "rules.mjs": `export default {
      "staff see large refunds": ({ commits }) =>
        commits.some((it) => it.tool === "process_refund" && it.total > 50 && !it.approved) && "one went unseen",
    };`,
  });
  const rules = ["--invariants", "rules.mjs"];
  const found = await guichet([...CHECK, "--bail", "--save", "story.json", ...rules]);
  expect(found).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/one went unseen\n {2}1\.[\s\S]*\n {2}2\. .*\n.*\n\n/),
  });

  const replay = ["check", "--replay", "story.json"];
  expect(await guichet([...replay, ...rules])).toMatchObject({ code: 1, stdout: expect.stringContaining("unseen") });
  write("guichet.yaml", "refunds: { approve_above: { per_order: 50 } }");
  expect((await guichet([...replay, ...rules])).code).toBe(0);
  expect(await guichet(replay)).toMatchObject({ code: 2, stderr: expect.stringContaining("staff see large refunds") });
});

test.each([
  [["--depth", "two"], /--depth/],
  [["--jobs", "0"], /--jobs/],
  [["--tools", "refund"], /"refund"/],
  [["--invariants", "named.mjs"], /named\.mjs must have a default export/],
  [["--save", "nowhere/story.json"], /nowhere/],
])("%j is refused before any search", async (args, cause) => {
  const { guichet } = shopFolder({ "named.mjs": "export const rule = () => {};" });
  expect(await guichet(["check", ...args])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(cause),
  });
});
