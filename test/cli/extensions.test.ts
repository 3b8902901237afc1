// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are guichet.yaml's placeholders
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { folderWith } from "../extensions/support.ts";
import { ROOT } from "../support/command.ts";
import { loopback } from "../support/loopback.ts";
import { quickCommand } from "../support/quick-command.ts";

const NO_REFUNDS = `
import { defineRead, refuse } from "guichet";
import { defineExtension } from "guichet/desk";
import { z } from "zod";
const points = defineRead({ name: "points", description: "Points.", input: z.object({}), run: () => 7 });
const hooks = [{ before: ({ tool }) => (tool === "process_refund" ? refuse("frozen", "Not today.") : undefined) }];
export default defineExtension({ name: "mine", tools: [points], hooks });
`;

const listing = (...files) => ({ "guichet.yaml": stringify({ extensions: files.map((file) => `./${file}`) }) });

test.each(["mine.ts", "mine.mts", "mine.js", "mine.mjs"])(
  "%s runs on this Guichet, though another lies beside it",
  async (file) => {
    const inner = file.replace("mine", "inner");
    const { folder, json } = folderWith({
      ...listing(file),
      [file]: `export { default } from "./${inner}";`,
      [inner]: NO_REFUNDS,
    });
    for (const name of ["guichet", "zod"]) {
      mkdirSync(join(folder, "node_modules", name), { recursive: true });
      writeFileSync(join(folder, "node_modules", name, "index.js"), 'throw new Error("the other copy");');
    }
    expect(await json(["refund", "C001", "0100"])).toMatchObject({ status: "not_refunded", reason: "frozen" });
  },
);

test.each([
  ["is missing", undefined, "no such file"],
  ["does not parse", "export default {", "Unexpected token"],
  ["throws", 'throw new Error("no key");', "no key"],
  ["has no default export", "export const name = 'mine';", "default export"],
  ["imports what is not installed", 'import "left-pad";', "left-pad"],
  ["takes a name of ours", NO_REFUNDS.replace('"points"', '"lookup_order"'), "lookup_order"],
])("an extension that %s stops a command and fails the doctor", async (_name, code, cause) => {
  const { guichet, json } = folderWith({ ...listing("mine.ts"), ...(code && { "mine.ts": code }) }, quickCommand());
  const { code: exit, stderr } = await guichet(["approvals"]);
  expect([exit, stderr]).toEqual([2, expect.stringMatching(new RegExp(`mine\\.ts.*${cause}`))]);
  if (!code)
    expect((await json(["doctor"])).checks).toContainEqual(
      expect.objectContaining({ name: "extensions", status: "failed" }),
    );
});

test("one that cannot be loaded stops a command before a database is made", async () => {
  const { guichet, folder } = folderWith(listing("mine.ts"));
  const { code } = await guichet(["approvals"], { env: { GUICHET_DB: "new.db" } });
  expect([code, readdirSync(folder)]).toEqual([2, ["guichet.yaml"]]);
});

test("a command ends, though an extension has left a timer running", async () => {
  const { json } = folderWith({ ...listing("mine.ts"), "mine.ts": `${NO_REFUNDS} setInterval(() => {}, 1000);` });
  expect(await json(["refund", "C001", "0100"])).toMatchObject({ reason: "frozen" });
});

describe("guichet check", () => {
  const quick = (...tools) => ["check", "--tools", ...tools, "--depth", "3", "--walks", "0", "--jobs", "1"];
  const example = readFileSync(`${ROOT}examples/subscriptions.ts`, "utf8");

  test("explores the example, and shows its stored values to the shop's own rules", async () => {
    const rule = 'export default { "nobody pauses": ({ after }) => after.stored.length > 0 && "someone paused" };';
    const { guichet, json } = folderWith(
      { ...listing("mine.ts"), "mine.ts": example, "rules.mjs": rule },
      quickCommand(),
    );
    expect((await guichet(quick("pause_subscription"))).code).toBe(0);
    const { violations } = await json([...quick("pause_subscription"), "--invariants", "rules.mjs"]);
    expect(violations).toMatchObject([{ rule: "nobody pauses" }]);
  });

  test("finds an action that writes before consent", async () => {
    const early = example.replace(
      "const approval =",
      'await context.data.storage("log", null).set("asked", until);\nconst approval =',
    );
    const { json } = folderWith({ ...listing("mine.ts"), "mine.ts": early }, quickCommand());
    expect((await json(quick("pause_subscription"))).violations.map(({ rule }) => rule)).toContain("consent");
  });

  test("calls no service", async () => {
    let calls = 0;
    const { origin } = await loopback((_request, response) => response.end(String(++calls)));
    const tool = {
      description: "Skip.",
      url: `${origin}/\${customer.id}/\${args.order_id}`,
      arguments: { order_id: { type: "order" } },
    };
    const skip = { ...tool, kind: "action", recap: "Skip ${args.order_id}.", receipt: "Skipped." };
    const { json } = folderWith(
      {
        "guichet.yaml": stringify({ http_tools: { skip, look: { ...tool, kind: "read" } } }),
      },
      quickCommand(),
    );
    const report = await json(quick("skip"));
    expect([report.violations, calls]).toEqual([[], 0]);
    expect(JSON.stringify(report)).toContain("skip");
  });
});
