import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { EmbeddingModel } from "../../base/embeddings.ts";
import { discoveryTools } from "../discovery/tools.ts";
import { GuichetError } from "../errors.ts";
import { fingerprint } from "../model/fingerprint.ts";
import type { Model } from "../model/reply.ts";
import { planTool } from "../plans/plan-tool.ts";
import type { Awaitable } from "../timing.ts";
import { describeTool, requirePositive } from "./define.ts";
import type { Gate } from "./finding.ts";
import { GO_ON } from "./go-on.ts";
import { type JsonSchema, type Schema, toJsonSchema } from "./input.ts";
import { type Action, type AgentTool, HANDLERS, type Tool, type ToolContext } from "./tool.ts";

/** Sent with each of an agent's model calls, under the AI SDK's names. */
type Settings = Pick<LanguageModelV3CallOptions, "temperature" | "topP" | "seed" | "stopSequences" | "providerOptions">;

interface AgentSpec<Data, Context> {
  name: string;
  /** A function should give the same text for the same context, or the provider's prompt cache is lost. */
  instructions: string | ((context: Context) => string);
  /** The agent's role: it sees these tools, and can run no other. */
  tools: readonly Tool<Data, Context>[];
  /** In its role too, but not sent to the model until it looks for them with `find_tools`. */
  discoverable?: readonly Tool<Data, Context>[];
  /** Actions that are switched off. Nothing can run them, but what they hold for staff is still given back. */
  retired?: readonly Action<Data, unknown, unknown, unknown, Context>[];
  /** Makes that search hybrid. */
  embeddings?: EmbeddingModel;
  /** Offers `run_plan`, with which the model sends several dependent calls at once. */
  plans?: boolean;
  /** Offers `continue_after_answer`, with which the model asks to go on once the user has answered a recap. */
  continues?: boolean;
  /** @internal What the model is told of today and of its user, before a message. */
  briefing?(context: ToolContext<Data, string | null>): Awaitable<string>;
  /** Checked before it is started as a sub-agent, and again at each of its calls. */
  requires?: readonly Gate<unknown, Context>[];
  /** Instead of the runtime's. */
  model?: Model;
  settings?: Settings;
  /** Its own model calls each time that it is started. They also count towards the turn's `limits.steps`. */
  steps?: number;
}

/** A tool as a model is told of it. */
export interface Offered {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface Agent<Data = unknown, Context = unknown> {
  readonly name: string;
  /** Empty if they depend on the context. */
  readonly instructions: string;
  /** @internal */
  instructionsFor?(context: unknown): string;
  /** All that it can run, in one context or another. */
  readonly tools: ReadonlyMap<string, Tool<Data, Context>>;
  readonly retired: ReadonlyMap<string, Action<Data>>;
  /** What every model call is sent. It does not change within a conversation, so that what is cached or signed stays good. */
  readonly offered: readonly Offered[];
  readonly requires: readonly Gate[];
  readonly model: Model | undefined;
  readonly settings?: Settings;
  readonly steps?: number;
  /** @internal */
  briefing?(context: ToolContext<Data, string | null>): Awaitable<string>;
  /** Its standing action that `does: "handoff"`. The runtime calls it, with `{ reason }`, when a turn cannot finish. */
  readonly handoff: Action<Data> | undefined;
  /** Changes when anything does that the model is told before the history. */
  readonly fingerprint: string;
}

export function defineAgent<Data = unknown, Context = unknown>(typed: AgentSpec<Data, Context>): Agent<Data, Context> {
  // The runtime hands a context on and never looks into it, so its type matters only to the caller.
  const spec = typed as AgentSpec<Data, unknown>;
  const { name, instructions, discoverable = [], retired = [], requires = [], model, settings, steps } = spec;
  requirePositive(name, { steps });
  for (const tools of [spec.tools, discoverable]) requireTools(name, tools);
  const discovery = discoverable.length > 0 ? discoveryTools(discoverable, spec.embeddings) : undefined;
  const shown: Tool<Data>[] = [
    ...spec.tools,
    ...(spec.plans ? [planTool()] : []),
    ...(discovery ? [discovery.find] : []),
  ];
  const offered = [...shown, ...(discovery ? [discovery.use] : []), ...(spec.continues ? [GO_ON] : [])].map(offerOf);
  indexByName([...offered, ...discoverable], `tools of ${name}`);
  const isFixed = typeof instructions !== "function";
  const text = isFixed ? instructions : "";

  return {
    name,
    instructions: text,
    instructionsFor: isFixed ? undefined : instructions,
    retired: new Map(retired.map((action) => [action.name, action])),
    requires,
    model,
    settings,
    steps,
    briefing: spec.briefing,
    ...roleOf(text, [...shown, ...discoverable], offered),
  };
}

/** The parts of an agent that follow from its tools. */
export function roleOf<Data>(instructions: string, tools: readonly Tool<Data>[], offered: readonly Offered[]) {
  return {
    tools: new Map(tools.map((tool) => [tool.name, tool])),
    offered,
    handoff: tools.filter((tool) => tool.kind === "action").find((it) => it.does === "handoff" && it.standing),
    fingerprint: fingerprint([instructions, offered]),
  };
}

/** The same agent with one more tool on offer. */
export function withTool(agent: Agent, tool: Tool): Agent {
  requireTools(agent.name, [tool]);
  const taken = [...new Set([...agent.tools.keys(), ...agent.offered.map(({ name }) => name)])];
  indexByName([...taken.map((name) => ({ name })), tool], `tools of ${agent.name}`);
  return {
    ...agent,
    ...roleOf(agent.instructions, [...agent.tools.values(), tool], [...agent.offered, offerOf(tool)]),
  };
}

/** The runtime cannot run another library's tool, nor one from another copy of this package. */
function requireTools(agent: string, tools: readonly Tool[]): void {
  const isOurs = (tool: Tool) => HANDLERS in Object(tool) || tool?.kind === "agent" || tool?.kind === "plan";
  if (Array.isArray(tools) && tools.every(isOurs)) return;
  throw new GuichetError(
    "bad_definition",
    `the tools of ${agent} must be a list, made by defineRead, defineAction or agentTool from the same package as defineAgent`,
  );
}

function offerOf({ name, description, parameters }: Offered): Offered {
  return { name, description, parameters };
}

interface AgentToolSpec<Context> {
  description: string;
  input: Schema;
  /** Makes it answer with an object of this shape, in place of words. */
  output?: Schema;
  guests?: boolean;
  when?: (context: Context) => boolean;
}

/** Offers an agent to another as a tool. It gets the call's arguments as its task, and none of the caller's history. */
export function agentTool<Data, Context = unknown>(
  agent: Agent<Data, Context>,
  { output, ...spec }: AgentToolSpec<Context>,
): AgentTool<Data, Context> {
  if (output) toJsonSchema(output, `the output of ${agent.name}`);
  // The tool's own type carries the context that its agent needs.
  return { ...describeTool({ ...spec, name: agent.name }), kind: "agent", agent: agent as Agent<Data>, output };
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
