import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRuntime, defineAgent } from "guichet";
import { transformWithEsbuild } from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { explore, exploreWith, workOn } from "../../src/testing/explorer/explore.ts";
import { balance, handoff, pay, testBank } from "../support/bank.ts";
import { commandInFolder, ROOT } from "../support/command.ts";

describe("the report is the same with workers", () => {
  const teller = defineAgent({ name: "teller", instructions: "", tools: [balance, pay, handoff] });
  const bank = () => ({
    store: testBank().store,
    runtime: (rig) => createRuntime({ agents: [teller], ...rig }),
    users: ["ann"],
    values: { to: ["cat"], amount: [30, 61] },
    invariants: { "one payment": ({ after }) => after.payments.length > 1 && "a second was made" },
  });

  /** The worst order: each of two workers plays its share backwards, so it meets states before the search does. */
  const backwards = {
    async *play(batches, jobs) {
      const results = [];
      for (const share of [0, 1]) {
        await workOn(bank(), jobs, async (play) => {
          for (let at = batches.length - 1 - share; at >= 0; at -= 2) results[at] = await play(batches[at]);
        });
      }
      yield* results;
    },
  };

  test.each([{ walks: 4 }, { bail: true }, { budget: 150, walks: 0 }])("%j", async (options) => {
    expect(await exploreWith(backwards, bank(), options)).toEqual(await explore(bank(), options));
  });
});

describe("guichet check --jobs", async () => {
  const SHORT = ["check", "--tools", "pause_subscription", "--invariants", "rules.mjs"];
  // As JavaScript, or each of these many processes would load a compiler.
  const example = await transformWithEsbuild(readFileSync(`${ROOT}examples/subscriptions.ts`, "utf8"), "example.ts");

  function shopWith(rule) {
    const command = commandInFolder();
    const write = (name, text) => writeFileSync(join(command.folder, name), text);
    write("guichet.yaml", "extensions: [./mine.mjs]\nactions: { process_refund: false }");
    write("mine.mjs", example.code);
    write("rules.mjs", `export default { mine: ${rule} };`);
    return command;
  }

  test("each worker has the policy, the extensions and the rules, and finds what one process does", async () => {
    const { guichet } = shopWith(`({ move, after }) => {
      const isBroken = move.do === "restart" && after.stored.length > 0;
      if (isBroken && process.send) console.error("seen by a worker");
      return isBroken && "someone paused";
    }`);
    const withJobs = (jobs) => guichet([...SHORT, "--depth", "3", "--walks", "2", "--json", "--jobs", jobs]);
    const [alone, shared] = await Promise.all([withJobs("1"), withJobs("2")]);
    expect(JSON.parse(alone.stdout).violations).toMatchObject([{ rule: "mine" }]);
    expect(shared).toEqual({ code: 1, stdout: alone.stdout, stderr: expect.stringContaining("seen by a worker") });
  });

  test("a worker that ends early fails the check, whatever its exit code", async () => {
    const { guichet } = shopWith("() => process.send && process.exit(0)");
    expect(await guichet([...SHORT, "--depth", "0", "--jobs", "2"])).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/worker failed: .*0/),
    });
  });

  test("the workers end with the command, though an extension has left a timer running", async () => {
    const { folder } = shopWith('() => void (process.send && setInterval(() => {}, 1000) && console.log("busy"))');
    const args = [`${ROOT}dist/cli/main.js`, ...SHORT, "--depth", "0", "--walks", "1000000", "--jobs", "2"];
    const command = spawn(process.execPath, args, { cwd: folder, env: {} });
    onTestFinished(() => void command.kill("SIGKILL"));
    await once(command.stdout, "data");
    command.kill("SIGINT");
    // Its output stays open for as long as any worker lives.
    expect(await once(command, "close")).toEqual([null, "SIGINT"]);
  });
});
