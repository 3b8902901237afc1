// Every call that the model will be made to try.
import type { Agent, Json, Tool } from "../../runtime/index.ts";
import type { Books } from "./books.ts";
import type { ModelCall, Replies } from "./moves.ts";
import { partOf } from "./setup.ts";
import { idsIn, type Pools, plausible, variations } from "./values.ts";
import { badSetup, type World } from "./world.ts";

export class CandidateCalls {
  /** Those of all agents. */
  readonly tools: Tool[];
  readonly #world: World;
  /** The ids that reads show at the start. */
  #ids: Record<string, string[]> = {};
  readonly #calls = new Map<string, ModelCall[]>();

  constructor(world: World) {
    const { tools: chosen, calls = [] } = world.setup;
    const names = world.tools.map((tool) => tool.name);
    const unknown = [...(chosen ?? []), ...calls.map((call) => call.tool)].find((name) => !names.includes(name));
    if (unknown) throw badSetup(`no agent has a tool named "${unknown}"`);
    this.tools = world.tools.filter((tool) => chosen?.includes(tool.name) ?? true);
    this.#world = world;
  }

  /** Adds the ids in a result to the values to try. Each user also tries the others' ids, which a model might know. */
  learn(output: Json): void {
    this.#ids = idsIn(output, this.#ids);
    this.#calls.clear();
  }

  /** The calls that the setup gives one conversation, if it does. */
  callsOf(chat: number): ModelCall[] | undefined {
    return partOf(this.#world.setup, chat)?.calls?.filter((call) => this.tools.some(({ name }) => name === call.tool));
  }

  /** The calls to start from. */
  plain(tool: Tool, books: Books): ModelCall[] {
    const given = this.#world.setup.calls?.filter((call) => call.tool === tool.name) ?? [];
    if (given.length > 0) return given;
    return plausible(tool.parameters, "", this.#pools(books)).map((args) => ({ tool: tool.name, args }));
  }

  /** A call with one thing changed, in every way. */
  varied({ args }: ModelCall, tool: Tool, books: Books, wild = false): ModelCall[] {
    return variations(args, tool.parameters, "", this.#pools(books), wild).map((it) => ({ tool: tool.name, args: it }));
  }

  /** All the calls of the tools that are `offered`, and one of each other tool, which must be turned away. */
  calls(offered: readonly string[], books: Books): ModelCall[] {
    const key = JSON.stringify([offered, books.ids]);
    // Two agents may each have a tool of one name, whose calls are then mostly the same.
    const calls =
      this.#calls.get(key) ??
      distinct(
        this.tools.flatMap((tool) => {
          const plain = this.plain(tool, books);
          if (!offered.includes(tool.name)) return plain.slice(0, 1);
          const impostor = plain
            .slice(0, 1)
            .map((call) => ({ ...call, args: { ...Object(call.args), user: "other" } }));
          return [...plain, ...plain.flatMap((call) => this.varied(call, tool, books)), ...impostor];
        }),
      );
    this.#calls.set(key, calls);
    return calls;
  }

  /** The ways to play a call. One that starts a sub-agent goes on with each call of that agent's. */
  scripts(call: ModelCall, agent: Agent, books: Books): Replies[] {
    const tool = agent.tools.get(call.tool);
    if (tool?.kind !== "agent") return [[[call]]];
    const inner = this.calls([...tool.agent.tools.keys()], books).flatMap((it) => this.scripts(it, tool.agent, books));
    return [[], ...inner].map((replies) => [[call], ...replies]);
  }

  #pools({ ids }: Books): Pools {
    const pools: Record<string, Json[]> = {};
    for (const [name, values] of [this.#world.setup.values ?? {}, this.#ids, ids].flatMap(Object.entries)) {
      pools[name] = [...new Set<Json>([...(pools[name] ?? []), ...values])];
    }
    return pools;
  }
}

function distinct(calls: ModelCall[]): ModelCall[] {
  return [...new Map(calls.map((call) => [JSON.stringify(call), call])).values()];
}
