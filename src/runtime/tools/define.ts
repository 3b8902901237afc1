// Turns a developer's spec into a tool. What could only fail later, in front of a user, fails here.
import { GuichetError } from "../errors.ts";
import { roomForReason } from "./handoff.ts";
import { toJsonSchema } from "./input.ts";
import { type DefineAction, type DefineRead, HANDLERS, TOOL_NAME, type ToolBase, type ToolSpec } from "./tool.ts";

const SAMPLE_REASON = "The assistant could not finish (step_limit). Last message: Hello?";

type Definers<Data, Context> = { defineRead: DefineRead<Data, Context>; defineAction: DefineAction<Data, Context> };

export const { defineRead, defineAction } = toolsFor<unknown>({ needsData: false });

/**
 * `defineRead` and `defineAction` for tools that work on a store's `data` and a conversation's `context`, with these
 * types. Tools that need only the context say `needsData: false`.
 */
export function toolsFor<Data, Context = unknown>({
  needsData = true,
}: {
  needsData?: boolean;
} = {}): Definers<Data, Context> {
  return {
    defineRead(spec) {
      const { output, cacheMs } = spec;
      requirePositive(spec.name, { cacheMs });
      return { ...describeTool(spec), kind: "read", needsData, output, cacheMs, [HANDLERS]: spec };
    },
    defineAction(spec) {
      const { does, standing, external, outdates } = spec;
      const tool = describeTool(spec);
      if (does === "handoff" && standing) requireReason(tool);
      return { ...tool, kind: "action", needsData, does, standing, external, outdates, [HANDLERS]: spec };
    },
  };
}

export function describeTool<Args, Input, Context>(
  spec: ToolSpec<Args, Input, boolean, Context>,
): ToolBase<Args, Context> {
  const { name, description, input, guests = false, when, requires = [] } = spec;
  const { timeoutMs, rateLimit, resultTokens, category, examples } = spec;
  if (!TOOL_NAME.test(name)) {
    throw new GuichetError("bad_definition", `"${name}" cannot name a tool: use 1 to 64 letters, digits, _ or -`);
  }
  if (!input?.["~standard"]?.jsonSchema)
    throw new GuichetError(
      "bad_definition",
      `${name} needs an input: a schema from zod 4, or another Standard JSON Schema`,
    );
  requirePositive(name, { timeoutMs, resultTokens, ...rateLimit });
  const particulars = { timeoutMs, rateLimit, resultTokens, category, examples };
  return {
    name,
    description,
    schema: input,
    parameters: toJsonSchema(input, `the input of ${name}`),
    guests,
    when,
    requires,
    ...particulars,
  };
}

export function requirePositive(tool: string, numbers: Record<string, number | undefined>): void {
  for (const [name, value] of Object.entries(numbers)) {
    if (value !== undefined && !(value > 0))
      throw new GuichetError("bad_definition", `${name} of ${tool} must be above zero, not ${value}`);
  }
}

function requireReason({ name, parameters, schema }: ToolBase<unknown, never>): void {
  const room = roomForReason(parameters);
  const trial = schema["~standard"].validate({ reason: SAMPLE_REASON.slice(0, room) });
  // A schema that checks asynchronously cannot be heard in time.
  if (trial instanceof Promise) trial.catch(() => {});
  if (room > 0 && (trial instanceof Promise || !trial.issues)) return;
  throw new GuichetError(
    "bad_definition",
    `${name} is a hand-off, which the runtime calls with { reason }: its input must take any text as "reason", and require nothing else`,
  );
}
