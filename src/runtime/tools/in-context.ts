// An agent as one conversation has it: the instructions for its context, and only the tools whose `when` accepts it.
import { messageOf } from "../../base/errors.ts";
import { GuichetError } from "../errors.ts";
import { fingerprint } from "../model/fingerprint.ts";
import { type Agent, roleOf } from "./agent.ts";
import type { Tool } from "./tool.ts";

const MAX_ROLES_KEPT = 100;

/** By the names of the tools that are left out. Many contexts share a role, and its list of tools is costly to prepare. */
const roles = new WeakMap<Agent, Map<string, Agent>>();

export function inContext<Data>(agent: Agent<Data>, context: unknown): Agent<Data> {
  const withheld = [...agent.tools.values()].filter((tool) => !isOnOffer(tool, context));
  return withheld.length === 0 ? agent : without(agent, withheld);
}

/** Only a model call needs this, so instructions that fail hold up neither a confirmation nor staff. */
export function instructed(agent: Agent, context: unknown): Agent {
  if (!agent.instructionsFor) return agent;
  try {
    const instructions = agent.instructionsFor(structuredClone(context));
    return { ...agent, instructions, fingerprint: fingerprint([instructions, agent.fingerprint]) };
  } catch (cause) {
    const problem = `the instructions of ${agent.name} failed on this context: ${messageOf(cause)}`;
    throw new GuichetError("bad_definition", problem, { cause });
  }
}

export function isOnOffer({ when }: Pick<Tool, "when">, context: unknown): boolean {
  try {
    return when === undefined || when(structuredClone(context)) === true;
  } catch {
    return false;
  }
}

function without(agent: Agent, withheld: readonly Tool[]): Agent {
  const names = new Set(withheld.map(({ name }) => name));
  const key = [...names].join();
  const known = roles.get(agent) ?? new Map<string, Agent>();
  roles.set(agent, known);
  const kept = known.get(key);
  if (kept) return kept;

  const isLeft = ({ name }: { name: string }) => !names.has(name);
  // An action that was on offer earlier may still hold something for staff.
  const retired = [...agent.retired.values(), ...withheld.filter((tool) => tool.kind === "action")];
  const narrowed = {
    ...agent,
    ...roleOf(agent.instructions, [...agent.tools.values()].filter(isLeft), agent.offered.filter(isLeft)),
    retired: new Map(retired.map((action) => [action.name, action])),
  };
  if (known.size >= MAX_ROLES_KEPT) known.clear();
  known.set(key, narrowed);
  return narrowed;
}
