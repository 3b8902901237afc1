// Discovery leaves the tool list alone: `find_tools` returns definitions as a result, and `use_tool` carries the calls.

import type { EmbeddingModel } from "../../base/embeddings.ts";
import { isRecord, type Json } from "../json.ts";
import type { Agent, Offered } from "../tools/agent.ts";
import { defineRead } from "../tools/define.ts";
import { ownSchema } from "../tools/own-schema.ts";
import type { Read, Tool } from "../tools/tool.ts";
import { toolSearch } from "./search.ts";

const USE_TOOL: Offered = {
  name: "use_tool",
  description: "Call a tool that find_tools returned.",
  parameters: {
    type: "object",
    properties: { name: { type: "string" }, args: { type: "object" } },
    required: ["name", "args"],
    additionalProperties: false,
  },
};

export function discoveryTools(
  tools: readonly Tool[],
  embeddings: EmbeddingModel | undefined,
): { find: Read; use: Offered } {
  const [hybrid, lexical] = [embeddings && toolSearch(tools, embeddings), toolSearch(tools)];
  const categories = [...new Set(tools.flatMap((tool) => tool.category ?? []))];
  const find = defineRead({
    name: "find_tools",
    description: `Find more tools by what they do.${categories.length > 0 ? ` They cover: ${categories.slice(0, 30).join(", ")}.` : ""}`,
    input: ownSchema({ type: "object", properties: { query: { type: "string" } }, required: ["query"] }, ({ query }) =>
      typeof query === "string" ? { query } : "query must be text",
    ),
    guests: true,
    async run({ query }, { signal }) {
      // With the embedding server down, words still find most tools.
      const found = (await hybrid?.(query, { signal }).catch(() => undefined)) ?? (await lexical(query));
      return found.map(({ name, description, parameters }) => ({ name, description, parameters }));
    },
  });
  return { find, use: USE_TOOL };
}

/** The call inside a `use_tool`. It then goes through the door like any other. */
export function unwrap(agent: Agent, call: { tool: string; args: Json }): { tool: string; args: Json } {
  if (call.tool !== USE_TOOL.name || agent.tools.has(USE_TOOL.name) || !isRecord(call.args)) return call;
  const { name, args = {}, ...unknown } = call.args;
  return typeof name === "string" && Object.keys(unknown).length === 0 ? { tool: name, args } : call;
}
