// One subject, in a process of its own. It is told which column to run and for how long, and answers with its CPU time.
import { COLUMNS, SUBJECTS } from "./plan.mjs";
import { ANSWER, STEPS } from "./task.mjs";

const [name, origin] = process.argv.slice(2);
const { file, tuned, lent, sdk } = SUBJECTS[name];
const { setUp } = await import(`./subjects/${file}.mjs`);
const fetch = lent || sdk ? (await import("../../dist/models/transport.js")).boundedFetch() : undefined;
const prepared = {};

async function microsecondsPerStep({ column, ms }) {
  prepared[column] ??= await setUp({ ...COLUMNS[column], url: `${origin}/${column}/v1`, tuned, fetch });
  const { run, refunded } = prepared[column]();
  const before = process.cpuUsage();
  let [runs, spent] = [0, 0];
  while (spent < ms * 1000) {
    // Reading the CPU time is a system call, so it is done only now and then.
    for (const until = performance.now() + 5; performance.now() < until; ) {
      const answer = await run();
      if (answer !== ANSWER || refunded() !== 99 * ++runs)
        throw new Error(`${name} in ${column}: ${refunded()} refunded in ${runs} runs, and the answer "${answer}"`);
    }
    const { user, system } = process.cpuUsage(before);
    spent = user + system;
  }
  return spent / (runs * STEPS);
}

process.on("message", async (order) => process.send(await microsecondsPerStep(order)));
process.on("disconnect", () => process.exit());
process.send("ready");
