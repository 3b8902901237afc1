import type { EmbeddingModel } from "../../base/embeddings.ts";
import { discoveryTools } from "../discovery/tools.ts";
import { GuichetError } from "../errors.ts";
import { fingerprint } from "../model/fingerprint.ts";
import type { Model } from "../model/reply.ts";
import { planTool } from "../plans/plan-tool.ts";
import type { Awaitable } from "../timing.ts";
import { describeTool } from "./define.ts";
import type { Gate } from "./finding.ts";
import { GO_ON } from "./go-on.ts";
import type { JsonSchema, Schema } from "./input.ts";
import type { Action, AgentTool, Tool, ToolContext } from "./tool.ts";

interface AgentSpec<Data> {
  name: string;
  instructions: string;
  /** The agent's role: it sees these tools, and can run no other. */
  tools: readonly Tool<Data>[];
  /** In its role too, but not sent to the model until it looks for them with `find_tools`. */
  discoverable?: readonly Tool<Data>[];
  /** Actions that are switched off. Nothing can run them, but what they hold for staff is still given back. */
  retired?: readonly Action<Data>[];
  /** Makes that search hybrid. */
  embeddings?: EmbeddingModel;
  /** Offers `run_plan`, with which the model sends several dependent calls at once. */
  plans?: boolean;
  /** Offers `continue_after_answer`, with which the model asks to go on once the user has answered a recap. */
  continues?: boolean;
  /** @internal What the model is told of today and of its user, before a message. */
  briefing?(context: ToolContext<Data, string | null>): Awaitable<string>;
  /** Checked before it is started as a sub-agent, and again at each of its calls. */
  requires?: readonly Gate[];
  /** Instead of the runtime's. */
  model?: Model;
}

/** A tool as a model is told of it. */
export interface Offered {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface Agent<Data = unknown> {
  readonly name: string;
  readonly instructions: string;
  /** All that it can run. */
  readonly tools: ReadonlyMap<string, Tool<Data>>;
  readonly retired: ReadonlyMap<string, Action<Data>>;
  /** What every model call is sent. It never changes, so that what is cached or signed stays good. */
  readonly offered: readonly Offered[];
  readonly requires: readonly Gate[];
  readonly model: Model | undefined;
  /** @internal */
  briefing?(context: ToolContext<Data, string | null>): Awaitable<string>;
  /** Its standing action that `does: "handoff"`. The runtime calls it, with `{ reason }`, when a turn cannot finish. */
  readonly handoff: Action<Data> | undefined;
  /** Changes when anything does that the model is told before the history. */
  readonly fingerprint: string;
}

export function defineAgent<Data = unknown>(spec: AgentSpec<Data>): Agent<Data> {
  const { name, instructions, discoverable = [], retired = [], requires = [], model } = spec;
  const discovery = discoverable.length > 0 ? discoveryTools(discoverable, spec.embeddings) : undefined;
  const shown: Tool<Data>[] = [
    ...spec.tools,
    ...(spec.plans ? [planTool()] : []),
    ...(discovery ? [discovery.find] : []),
  ];
  const role = [...shown, ...discoverable];
  const offered = [...shown, ...(discovery ? [discovery.use] : []), ...(spec.continues ? [GO_ON] : [])].map(
    ({ name, description, parameters }) => ({
      name,
      description,
      parameters,
    }),
  );
  indexByName([...offered, ...discoverable], `tools of ${name}`);

  return {
    name,
    instructions,
    tools: new Map(role.map((tool) => [tool.name, tool])),
    retired: new Map(retired.map((action) => [action.name, action])),
    offered,
    requires,
    model,
    briefing: spec.briefing,
    handoff: role.filter((tool) => tool.kind === "action").find((it) => it.does === "handoff" && it.standing),
    fingerprint: fingerprint([instructions, offered]),
  };
}

/** Offers an agent to another as a tool. It gets the call's arguments as its task, and none of the caller's history. */
export function agentTool<Data>(
  agent: Agent<Data>,
  spec: { description: string; input: Schema; guests?: boolean },
): AgentTool<Data> {
  return { ...describeTool({ ...spec, name: agent.name }), kind: "agent", agent };
}

/** These agents and, to any depth, those that they offer as tools. */
export function withSubAgents(agents: readonly Agent[]): Agent[] {
  const all = new Set(agents);
  for (const agent of all) {
    for (const tool of agent.tools.values()) if (tool.kind === "agent") all.add(tool.agent);
  }
  return [...all];
}

export function indexByName<Item extends { name: string }>(items: readonly Item[], what: string): Map<string, Item> {
  const index = new Map<string, Item>();
  for (const item of items) {
    if (index.has(item.name)) throw new GuichetError("bad_definition", `two ${what} are named "${item.name}"`);
    index.set(item.name, item);
  }
  return index;
}
