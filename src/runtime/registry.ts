// A runtime's agents. Those that it starts with and those that come later pass the same checks.
import { GuichetError } from "./errors.ts";
import { type Agent, indexByName, withSubAgents, withTool } from "./tools/agent.ts";
import type { Tool } from "./tools/tool.ts";

export class Registry {
  /** Without their sub-agents. It is changed in place, so that a copy of the runtime sees what is added. */
  readonly agents: [Agent, ...Agent[]];
  readonly #hasData: boolean;
  #byName: ReadonlyMap<string, Agent>;
  /** Gaining a tool changes an agent's fingerprint, and callers still pass the agent as they defined it. */
  readonly #formerFingerprints = new Set<string>();

  constructor([first, ...others]: readonly Agent[], { hasData }: { hasData: boolean }) {
    if (!first) throw new GuichetError("bad_definition", "a runtime needs at least one agent");
    this.#hasData = hasData;
    this.agents = [first, ...others];
    this.#byName = this.#checked(this.agents);
  }

  get(name: string): Agent | undefined {
    return this.#byName.get(name);
  }

  values(): Iterable<Agent> {
    return this.#byName.values();
  }

  /** The agent as it is now, with the tools that it has gained. */
  current({ name, fingerprint }: Agent<unknown, never>): Agent {
    const agent = this.get(name);
    const isKnown = agent?.fingerprint === fingerprint || this.#formerFingerprints.has(`${name} ${fingerprint}`);
    if (agent && isKnown) return agent;
    throw new GuichetError("bad_definition", `${name} is not among this runtime's agents`);
  }

  addAgent(agent: Agent): void {
    this.#byName = this.#checked([...this.agents, agent]);
    this.agents.push(agent);
  }

  addTool(tool: Tool, to: Agent<unknown, never>): void {
    const agent = this.current(to);
    const isSubAgent = [...this.values()].some(({ tools }) =>
      [...tools.values()].some((it) => it.kind === "agent" && it.agent === agent),
    );
    if (isSubAgent)
      throw new GuichetError("bad_definition", `${agent.name} is another agent's tool, so it cannot gain ${tool.name}`);
    const [index, extended] = [this.agents.indexOf(agent), withTool(agent, tool)];
    this.#byName = this.#checked(this.agents.with(index, extended));
    this.agents[index] = extended;
    this.#formerFingerprints.add(`${agent.name} ${agent.fingerprint}`);
  }

  #checked(agents: readonly Agent[]): ReadonlyMap<string, Agent> {
    const all = withSubAgents(agents);
    const needy = all.flatMap((agent) => [...agent.tools.values()]).find((tool) => tool.needsData);
    if (needy && !this.#hasData) {
      throw new GuichetError(
        "bad_definition",
        `${needy.name} comes from toolsFor, so it works on a store's data, and this runtime has none: pass a store such as memoryStore(data), or give toolsFor { needsData: false }`,
      );
    }
    return indexByName(all, "agents");
  }
}
