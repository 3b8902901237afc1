// The runtimes of one exploration: as the setup builds it, and as it would be with one action switched off.
import type { Agent, Runtime, Tool } from "../../runtime/index.ts";
import type { AnySetup, Rig } from "./setup.ts";

/** A runtime, with all its agents by name, sub-agents too. */
export type Built = { runtime: Runtime; agents: ReadonlyMap<string, Agent> };

export class Runtimes {
  readonly #setup: AnySetup;
  readonly #rig: Rig<unknown>;
  /** By the action that is switched off, if any. */
  readonly #running = new Map<string | undefined, Built>();
  readonly #canSwitchOff = new Map<string, boolean>();

  constructor(setup: AnySetup, rig: Rig<unknown>) {
    this.#setup = setup;
    this.#rig = rig;
  }

  get(without?: string): Built {
    const built = this.#running.get(without) ?? withAgents(this.#build(without));
    this.#running.set(without, built);
    return built;
  }

  /** The next `get` starts a new one, which remembers nothing. */
  stop(): void {
    this.#running.clear();
  }

  /** False when the setup builds its agents in a way that the explorer cannot reach, and has no `without`. */
  canSwitchOff(action: string): boolean {
    const offering = ({ agents }: Built) => [...agents.values()].filter(({ tools }) => tools.has(action)).length;
    const can = this.#canSwitchOff.get(action) ?? offering(this.get(action)) < offering(this.get());
    this.#canSwitchOff.set(action, can);
    return can;
  }

  #build(without: string | undefined): Runtime {
    const setup = this.#setup;
    if (without === undefined) return setup.runtime(this.#rig);
    if (setup.without) return setup.without(without, this.#rig);
    // In `createRuntime({ agents, ...rig })`, these take the place of the setup's own.
    const rig = { ...this.#rig, agents: retiring(this.get().runtime.agents, without) };
    return setup.runtime(rig);
  }
}

function withAgents(runtime: Runtime): Built {
  const agents = new Map(runtime.agents.map((agent) => [agent.name, agent]));
  for (const agent of agents.values()) {
    for (const tool of agent.tools.values()) if (tool.kind === "agent") agents.set(tool.agent.name, tool.agent);
  }
  return { runtime, agents };
}

function retiring(agents: readonly Agent[], name: string): Agent[] {
  // Several agents may share a sub-agent, and a runtime takes only one of each name.
  const copies = new Map<Agent, Agent>();
  function copyOf(agent: Agent): Agent {
    const known = copies.get(agent);
    if (known) return known;
    const [tools, retired] = [new Map<string, Tool>(), new Map(agent.retired)];
    for (const tool of agent.tools.values()) {
      if (tool.kind === "action" && tool.name === name) retired.set(name, tool);
      else tools.set(tool.name, tool.kind === "agent" ? { ...tool, agent: copyOf(tool.agent) } : tool);
    }
    const copy = { ...agent, tools, retired };
    copies.set(agent, copy);
    return copy;
  }
  return agents.map(copyOf);
}
