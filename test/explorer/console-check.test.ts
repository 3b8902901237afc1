import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { parsePolicy } from "../../src/shop/policy.ts";
import { quickCommand } from "../support/quick-command.ts";
import { ADMIN_TOKEN, testDesk } from "../support/server.ts";

/** With so little to explore, a check is short. */
const ONLY_RETURNS = Object.fromEntries(
  Object.keys(parsePolicy({}).actions).map((tool) => [`actions.${tool}`, tool === "return_items"]),
);

test("the console checks an unsaved policy, one at a time, and a check ends when its caller leaves", async () => {
  const server = await testDesk();
  const replica = await server.replica();
  const leaving = new AbortController();
  await fetch(`${server.origin}/v1/admin/settings/check`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify({ overrides: {}, search: "thorough" }),
    signal: leaving.signal,
  });
  const check = () =>
    replica.admin("POST", "/settings/check", { overrides: { ...ONLY_RETURNS, "returns.statuses": [] } });
  expect((await check()).json.code).toBe("busy");
  leaving.abort();

  const answer = await vi.waitUntil(() => check().then((it) => it.status === 200 && it), { timeout: 100_000 });
  const [, report] = /event: report\ndata: (.*)/.exec(answer.text);
  expect(JSON.parse(report)).toMatchObject({ violations: [], never_done: ["return_items"], rules: 26 });
  expect(answer.text).toContain("event: progress");
  expect(server.errors).toEqual([]);
});

test("the commands go by what the console has saved, and doctor and init say what that overrides", async () => {
  const { admin, location } = await testDesk();
  const overrides = { ...ONLY_RETURNS, origins: ["https://new.example"] };
  await admin("PUT", "/settings", { overrides, version: 0 });
  const { folder, guichet, json } = quickCommand();
  writeFileSync(join(folder, "guichet.yaml"), "origins: [https://old.example]\nname: Old");
  const env = { GUICHET_DB: location };

  const { tools } = await json(["check", "--depth", "0", "--walks", "0"], { env });
  expect(["return_items" in tools, "create_order" in tools]).toEqual([true, false]);
  const details = Object.fromEntries((await json(["doctor"], { env })).checks.map((it) => [it.name, it.detail]));
  expect(details).toMatchObject({
    policy: expect.stringContaining("new.example"),
    overrides: expect.stringMatching(/guichet\.yaml: origins$/),
  });
  const { stderr } = await guichet(["init", "--name", "New", "--site", "https://third.example"], { env });
  expect(stderr.match(/--\w+/g)).toEqual(["--site"]);
});
