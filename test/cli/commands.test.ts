import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandInFolder, ROOT } from "../support/command.ts";
import { quickCommand } from "../support/quick-command.ts";

const DEMO = join(ROOT, "demo/shop.json");

test("with no database, a refund runs on a scratch demo shop, says so and keeps nothing", async () => {
  const { folder, guichet } = commandInFolder();
  const { code, stdout, stderr } = await guichet(["refund", "C001", "0100", "--json"], {
    env: { ANTHROPIC_API_KEY: "unused" },
  });
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: "refunded", model: null }]);
  expect([stderr.includes("demo"), readdirSync(folder)]).toEqual([true, []]);
});

test("a refund that guichet.yaml sends to staff is approved, traced and exported", async () => {
  const { folder, guichet, json } = quickCommand();
  writeFileSync(join(folder, "guichet.yaml"), "refunds:\n  approve_above:\n    per_order: 0\n");
  await guichet(["import", DEMO]);
  const { status, refund, trace } = await json(["refund", "C001", "0100", "--amount", "19,99"]);
  expect([status, (await json(["approvals"])).items]).toMatchObject([
    "awaiting_approval",
    [{ id: refund.id, total: "19.99" }],
  ]);

  expect(await json(["approvals", "approve", refund.id, "--as", "sam"])).toMatchObject({ status: "approved" });
  expect((await guichet(["approvals", "reject", refund.id])).stdout).toMatch(/already approved/);
  expect((await json(["export"])).orders.find(({ id }) => id === "0100").refunded).toBe("19.99");
  expect((await guichet(["trace", trace])).stdout).toMatch(/get_customer[\s\S]*granted by staff\s+sam/);
});

test("chat takes lines from its input, and text cannot drive the terminal", async () => {
  const { guichet } = commandInFolder();
  await guichet(["import", DEMO]);
  const { code, stdout } = await guichet(["chat", "--customer", "C001"], { input: "\u001b[2JHello\n" });
  const trace = (await guichet(["trace", "last"])).stdout;
  expect([code, stdout.trim() !== "", trace.includes("Hello"), trace.includes("\u001b")]).toEqual([
    0,
    true,
    true,
    false,
  ]);
});

test.each([
  ["a missing argument", ["refund", "C001"], {}, /order/],
  ["a bad amount", ["refund", "C001", "0100", "--amount", "lots"], {}, /"lots"/],
  ["an empty key", ["refund", "C001", "0100", "--key", ""], {}, /key is empty/],
  ["an unknown approval", ["approvals", "approve", "act_1"], {}, /act_1/],
  ["an unknown customer", ["chat", "--customer", "C999"], {}, /C999/],
  ["a missing file", ["import", "nowhere.csv"], {}, /nowhere\.csv/],
  ["a bad model", ["refund", "C001", "0100"], { env: { GUICHET_MODEL: "gpt" } }, /GUICHET_MODEL.*"gpt"/],
  ["a bad port", ["serve"], { env: { PORT: "http" } }, /PORT.*"http"/],
  [
    "a bad policy",
    ["refund", "C001", "0100"],
    { yaml: "orders:\n  max_total: -1\n" },
    /guichet\.yaml: orders\.max_total.*-1/,
  ],
  ["broken YAML", ["refund", "C001", "0100"], { yaml: "orders: [\n" }, /guichet\.yaml: .*line/],
])("%s gets exit 2 and one line that names the cause", async (_what, args, { env, yaml }, cause) => {
  const { folder, guichet } = quickCommand();
  if (yaml) writeFileSync(join(folder, "guichet.yaml"), yaml);
  const { code, stdout, stderr } = await guichet(args, { env });
  const lines = stderr
    .trim()
    .split("\n")
    .filter((line) => !line.includes("demo shop"));
  expect([code, stdout, lines]).toEqual([2, "", [expect.stringMatching(cause)]]);
  expect(readdirSync(folder).filter((file) => file !== "guichet.yaml")).toEqual([]);
});
