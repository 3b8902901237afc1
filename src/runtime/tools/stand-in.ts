import { HANDLERS, type Tool } from "./tool.ts";

/** The same tool, except that an external action's `commit` only says that it is done. For exploring without side effects. */
export function withoutOutsideEffect<Data>(tool: Tool<Data>): Tool<Data> {
  if (tool.kind !== "action" || !tool.external) return tool;
  return { ...tool, [HANDLERS]: { ...tool[HANDLERS], commit: () => ({ receipt: `${tool.name} is done.` }) } };
}
