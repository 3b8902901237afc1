// Discovery leaves the tool list alone: `find_tools` returns definitions as a result, and `use_tool` carries the calls.

import type { EmbeddingModel } from "../../base/embeddings.ts";
import { isRecord, type Json } from "../json.ts";
import type { Agent, Offered } from "../tools/agent.ts";
import { defineRead } from "../tools/define.ts";
import { isOnOffer } from "../tools/in-context.ts";
import { ownSchema } from "../tools/own-schema.ts";
import type { Read, Tool } from "../tools/tool.ts";
import { toolSearch } from "./search.ts";

const MAX_KEYS_TOLD = 5;
const USE_TOOL_FORM = '{"name":"TOOL","args":{…}}';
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
  // Every conversation reads the same description, so it names no category that only some of them have.
  const categories = [...new Set(tools.flatMap((tool) => (tool.when ? [] : (tool.category ?? []))))];
  const find = defineRead({
    name: "find_tools",
    description: `Find more tools by what they do.${categories.length > 0 ? ` They cover: ${categories.slice(0, 30).join(", ")}.` : ""}`,
    input: ownSchema({ type: "object", properties: { query: { type: "string" } }, required: ["query"] }, ({ query }) =>
      typeof query === "string" ? { query } : "query must be text",
    ),
    guests: true,
    async run({ query }, { signal, context }) {
      const among = (tool: Tool) => isOnOffer(tool, context);
      // With the embedding server down, words still find most tools.
      const found =
        (await hybrid?.(query, { signal, among }).catch(() => undefined)) ?? (await lexical(query, { among }));
      return found.map(({ name, description, parameters }) => ({ name, description, parameters }));
    },
  });
  return { find, use: USE_TOOL };
}

/** The call inside a `use_tool`, which then goes through the door like any other, or else the `problem` with it. */
export function unwrap(
  agent: Agent,
  call: { tool: string; args: Json },
): { tool: string; args: Json; problem?: string } {
  if (call.tool !== USE_TOOL.name || agent.tools.has(USE_TOOL.name) || !isRecord(call.args)) return call;
  const { name, args = {}, ...unknown } = call.args;
  const stray = Object.keys(unknown).slice(0, MAX_KEYS_TOLD).join(", ");
  const problems = [
    typeof name !== "string" && "name: give the name of a tool that find_tools returned",
    stray !== "" && `${stray}: unknown here, since the tool's own arguments go inside args`,
    !isRecord(args) && "args: give the tool's arguments as an object",
  ].filter(Boolean);
  if (typeof name === "string" && problems.length === 0) return { tool: name, args };
  const hasDiscovery = agent.offered.some((it) => it.name === USE_TOOL.name);
  return hasDiscovery ? { ...call, problem: `${problems.join("; ")}. The form is ${USE_TOOL_FORM}.` } : call;
}
