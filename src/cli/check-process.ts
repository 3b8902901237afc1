// The process in which the console has a policy checked. It gets one request, answers it, and ends.
import { once } from "node:events";
import { constants, setPriority } from "node:os";
import { openScratchStore } from "../db/scratch.ts";
import { setUpShop } from "../eval/check/setup.ts";
import { importRecords } from "../import/index.ts";
import type { CheckMessage, CheckProgress, CheckRequest } from "../modules/settings/check/run.ts";
import { shopAgents } from "../shop/agents.ts";
import { explore } from "../testing/explorer/explore.ts";

const PROGRESS_EVERY_MS = 500;

const parent = process.ppid;
const send = (message: CheckMessage) => new Promise((sent) => process.send?.(message, sent));
let reportedAt = 0;

function onProgress({ steps, states }: CheckProgress): void {
  if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
  reportedAt = Date.now();
  // The search never lets the event loop turn, so it would not hear that the server has gone.
  if (process.ppid !== parent) process.exit(1);
  void send({ progress: { steps, states } });
}

// Customers' turns come first.
setPriority(constants.priority.PRIORITY_LOW);
const [{ policy, ...options }] = (await once(process, "message")) as [CheckRequest];
const store = await openScratchStore();
const setup = await setUpShop({ store, policy, load: (kind, records) => importRecords(store, kind, records) });
const { search, walks, states, rules, violations, tools } = await explore(setup, { ...options, onProgress });

const offered = [...shopAgents(policy, [], {}).assistant.tools.keys()];
await send({
  report: {
    steps: search.steps + walks.steps,
    states,
    rules: rules.length,
    violations: violations.map(({ rule, problem, story }) => ({ rule, problem, story })),
    never_done: offered.filter((name) => tools[name]?.kind === "action" && tools[name].commits === 0),
  },
});
process.exit();
