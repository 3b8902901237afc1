import type { Command } from "commander";
import { JSON_FLAG, LOCALE_FLAG } from "./flags.ts";

export function declareMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the shop's tools to an MCP client on stdio, for one customer")
    .requiredOption("--customer <id>", "who is signed in")
    .option(...LOCALE_FLAG)
    .action(async (options) => (await import("../commands/mcp.ts")).run(options));

  program
    .command("research <query>")
    .description("find what is said of something, and in what tone")
    .option("--folder <path>", "search these documents or reviews")
    .option("--searxng <url>", "search through this SearXNG server (default, with no folder: GUICHET_SEARXNG_URL)")
    .option("--limit <hits>", "how many hits to score, up to 100 (default: 20)")
    .option("--no-model", "score offline, even if GUICHET_MODEL is set")
    .option(...JSON_FLAG)
    .action(async (query, options) => (await import("../commands/research.ts")).run(query, options));
}
