import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { node, ROOT } from "./support/command.ts";

test.each([
  ["refund", /refundable: 59/],
  ["coordinator", /No badge for eve: gate_shut\.\nann has a badge for floor 2/],
  ["desk", /is paused until (\d{4}-\d\d-01)\.\n\1\n$/],
  ["embed", /G-1001[\s\S]*"status":"refunded"/],
])("examples/%s.ts runs on the built package", async (name, effect) => {
  const { code, stdout, stderr } = await node(["--import", "tsx", `examples/${name}.ts`]);
  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(effect);
});

test("the README's code is the first example, which is compiled and run", () => {
  const [, code] = /```ts\n([\s\S]*?)```/.exec(readFileSync(`${ROOT}README.md`, "utf8"));
  expect(readFileSync(`${ROOT}examples/refund.ts`, "utf8")).toContain(code);
});
