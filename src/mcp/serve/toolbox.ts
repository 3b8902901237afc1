import { serialQueue } from "../../base/queues.ts";
import type { Runtime } from "../../runtime/index.ts";
import type { CounterOptions } from "./counter.ts";
import { Counter } from "./counter.ts";
import { callOf, type OfferedTool, offeredBy } from "./offer.ts";
import type { ToolResult } from "./result.ts";

export interface ToolboxOptions<Data> extends CounterOptions<Data> {
  /** Shows the recap to the person, never to a model, and gives their answer. Without it, only reads run. */
  confirm?(recap: string): boolean | Promise<boolean>;
}

export interface Toolbox {
  tools: OfferedTool[];
  call(tool: string, args: unknown, signal?: AbortSignal): Promise<ToolResult>;
}

/** An agent's tools for another framework's loop, bound to one user. Every call goes through the door. */
export function toolbox<Data>(runtime: Runtime<Data>, options: ToolboxOptions<Data>): Toolbox {
  const counter = new Counter(runtime, options);
  const { confirm } = options;
  const inTurn = serialQueue();

  async function run(tool: string, args: unknown, signal?: AbortSignal): Promise<ToolResult> {
    let step = await counter.call(callOf(counter.agent, tool, args), { canAsk: confirm !== undefined, signal });
    while (step.status === "question") step = await counter.answer(step.slip, (await confirm?.(step.recap)) === true);
    return step;
  }

  return {
    tools: offeredBy(counter.agent),
    // Frameworks run a reply's calls side by side, and a second recap would replace the one being read.
    call: (tool, args, signal) => inTurn(() => run(tool, args, signal)),
  };
}
