import { type Command, InvalidArgumentError, Option } from "commander";
import { JSON_FLAG, upTo } from "./flags.ts";

const MAX_JOBS = 256;

export function declareCheck(program: Command): void {
  program
    .command("check")
    .description("search for anything a model could do to break a promise or your policy, on a scratch shop")
    .option("--depth <n>", "how far to try every sequence: an action counts 2, any other move 1", wholeNumber, 4)
    .option("--walks <n>", "random walks of 30 steps, after the search", wholeNumber, 50)
    .option("--seed <n>", "the seed of the random walks", wholeNumber, 1)
    .option("--budget <steps>", "end the search there, and report the depth that it finished", wholeNumber, 100_000)
    .option("--jobs <n>", "how many processes search at once (default: one for each core)", upTo(MAX_JOBS))
    .option("--tools <names...>", "play only these tools")
    .option("--bail", "stop at the first broken rule")
    .option("--invariants <file>", "a JavaScript module whose default export holds rules of your own")
    .option("--save <file>", "write the violations there, as a test for --replay")
    .addOption(
      new Option("--replay <file>", "play the saved stories again, instead of searching").conflicts([
        "depth",
        "walks",
        "seed",
        "budget",
        "tools",
        "bail",
        "save",
      ]),
    )
    .option(...JSON_FLAG)
    .action(async (options) => (await import("../commands/check.ts")).run(options));
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
