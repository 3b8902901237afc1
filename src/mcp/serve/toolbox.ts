import { serialQueue } from "../../base/queues.ts";
import type { Runtime } from "../../runtime/index.ts";
import { callOf, type OfferedTool, offeredBy } from "./offer.ts";
import type { ToolResult } from "./result.ts";
import { ToolRunner, type ToolRunnerOptions } from "./tool-runner.ts";

export interface ToolboxOptions<Data, Context = unknown> extends ToolRunnerOptions<Data, Context> {
  /** Shows the recap to the person, never to a model, and gives their answer. Without it, only reads run. */
  confirm?(recap: string): boolean | Promise<boolean>;
}

export interface Toolbox {
  tools: OfferedTool[];
  call(tool: string, args: unknown, signal?: AbortSignal): Promise<ToolResult>;
}

/** An agent's tools for another framework's loop, bound to one user. Every call goes through the door. */
export function toolbox<Data, Context = unknown>(
  runtime: Runtime<Data, Context>,
  options: ToolboxOptions<Data, NoInfer<Context>>,
): Toolbox {
  const runner = new ToolRunner(runtime, options);
  const { confirm } = options;
  const oneAtATime = serialQueue();

  async function run(tool: string, args: unknown, signal?: AbortSignal): Promise<ToolResult> {
    let state = await runner.call(callOf(runner.agent, tool, args), { canAsk: confirm !== undefined, signal });
    while (state.status === "question") state = await runner.answer(state.ref, (await confirm?.(state.recap)) === true);
    return state;
  }

  return {
    tools: offeredBy(runner.agent),
    // Frameworks run a reply's calls side by side, and a second recap would replace the one being read.
    call: (tool, args, signal) => oneAtATime(() => run(tool, args, signal)),
  };
}
