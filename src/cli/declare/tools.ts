import { type Command, Option } from "commander";
import { JSON_FLAG } from "./flags.ts";

export function declareTools(program: Command): void {
  const tools = program.command("tools").description("list or search tools");

  tools
    .command("list")
    .description("list the assistant's tools, or print their definitions")
    .addOption(
      new Option("--format <api>", "print the definitions as that API wants them").choices([
        "openai",
        "anthropic",
        "mcp",
      ]),
    )
    .option(...JSON_FLAG)
    .action(async (options) => (await import("../commands/tools-list.ts")).run(options));

  tools
    .command("search")
    .description("print the five best tools for a request; by meaning too, if there is a model for that")
    .argument("[request]")
    .option("--from <file>", "a JSON list of { name, description } (default: the assistant's tools)")
    .option("--stdin", "answer each line of input")
    .option(...JSON_FLAG)
    .action(async (request, options) => (await import("../commands/tools-search.ts")).run(request, options));
}
