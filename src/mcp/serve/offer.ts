// An agent's tools as an outside model sees them.
import type { Action, Agent, Read, Tool } from "../../runtime/index.ts";

const REPEAT_KEY = "repeat_key";
const REPEAT_KEY_SCHEMA = {
  type: "string",
  description: "Leave it out, unless the user wants the very same thing done once more: then give a new value.",
};

export interface OfferedTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: { type: "object"; [keyword: string]: unknown };
  readOnly: boolean;
}

export interface ClientCall {
  tool: string;
  args: unknown;
  /** Set by the client when it means to do the same thing again, so that the call is not taken for a retry. */
  repeatKey?: string;
}

/** Sub-agents and plans are left out: the outside loop directs its own work. */
export function servedTool<Data>(agent: Agent<Data>, name: string): Read<Data> | Action<Data> | undefined {
  const tool = agent.tools.get(name);
  return tool?.kind === "read" || tool?.kind === "action" ? tool : undefined;
}

export function offeredBy<Data>(agent: Agent<Data>): OfferedTool[] {
  const tools = [...agent.tools.keys()].flatMap((name) => servedTool(agent, name) ?? []);
  return tools.map((tool) => {
    const properties = { ...propertiesOf(tool), ...(takesRepeatKey(tool) && { [REPEAT_KEY]: REPEAT_KEY_SCHEMA }) };
    const parameters = { ...tool.parameters, type: "object" as const, properties };
    return { name: tool.name, description: tool.description, parameters, readOnly: tool.kind === "read" };
  });
}

/** Separates `repeat_key` from the tool's own arguments, which the runtime will validate. */
export function callOf<Data>(agent: Agent<Data>, name: string, args: unknown = {}): ClientCall {
  const tool = agent.tools.get(name);
  const hasRepeatKey = typeof args === "object" && args !== null && REPEAT_KEY in args;
  if (!hasRepeatKey || !tool || !takesRepeatKey(tool)) return { tool: name, args };
  const { [REPEAT_KEY]: key, ...own } = args;
  return { tool: name, args: own, repeatKey: key ? JSON.stringify(key) : undefined };
}

function takesRepeatKey<Data>(tool: Tool<Data>): boolean {
  return tool.kind === "action" && !isHandoff(tool) && !(REPEAT_KEY in propertiesOf(tool));
}

export function isHandoff<Data>(tool: Tool<Data> | undefined): boolean {
  return tool?.kind === "action" && tool.does === "handoff";
}

function propertiesOf<Data>({ parameters }: Tool<Data>): object {
  return typeof parameters.properties === "object" ? { ...parameters.properties } : {};
}
