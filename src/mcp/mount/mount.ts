// Another server's tools, as ours. Nothing that it says of them is believed: only the developer can declare a read.

import { type Client, fromJsonSchema, type JsonSchemaType, type Tool as Listed } from "@modelcontextprotocol/client";
import { messageOf } from "../../base/errors.ts";
import {
  defineAction,
  defineRead,
  GuichetError,
  type Locale,
  type Refusal,
  refuse,
  type Tool,
  type ToolContext,
} from "../../runtime/index.ts";
import { type Address, connect } from "./connect.ts";
import { localName } from "./names.ts";
import { argumentLines, outputOf, shortened, shownName, textOf } from "./text.ts";

const MAX_TOOLS = 2_000;
const MAX_CHARS = { name: 128, description: 2_000, schema: 32_000, recap: 4_000, error: 500 };
/** Set high, so that the runtime's time limit on a tool is reached before the SDK's. */
const SDK_TIMEOUT_MS = 2 ** 31 - 1;

export type MountOptions = Address & {
  /** Starts each tool's name, and names the server in recaps. */
  name: string;
  /** The tools to take, by the server's names. Default: all. */
  only?: readonly string[];
  /** The tools that you know to change nothing. They run without consent. */
  reads?: readonly string[];
  /** Lets people who are not signed in use them. */
  guests?: boolean;
  timeoutMs?: number;
};

export interface Mounted {
  tools: Tool[];
  /** What the server listed and cannot be used. */
  skipped: { tool: string; reason: string }[];
  close(): Promise<void>;
}

/** What the desk sets for one tool of a server that guichet.yaml names. */
export interface ToolRules<Data = unknown> {
  guests: boolean;
  approval?: string;
  /** In place of the texts that name the tool and its server. The recap still lists the arguments. */
  recap?(locale: Locale, languageCode?: string): string;
  receipt?(locale: Locale, languageCode?: string): string;
  /** The arguments that code fills in. The model is not shown them, and cannot set them. */
  boundNames: readonly string[];
  boundValues(context: ToolContext<Data, string | null>): Promise<{ values: Record<string, string> } | Refusal>;
}

interface Rules {
  byTool?: ReadonlyMap<string, ToolRules>;
  redirect?: "error";
}

export function mountMcp(options: MountOptions): Promise<Mounted> {
  return mountWithRules(options, {});
}

export async function mountWithRules(options: MountOptions, rules: Rules): Promise<Mounted> {
  const { name } = options;
  if (!/^[a-z][\w-]{0,31}$/i.test(name)) {
    throw new GuichetError(
      "bad_definition",
      `"${name}" cannot name a server: use a letter, then up to 31 of A-Z 0-9 _ -`,
    );
  }
  let client: Client | undefined;
  try {
    const connected = await connect(options, rules.redirect);
    client = connected;
    const { tools } = await connected.listTools();
    return { ...adoptAll(connected, tools, options, rules), close: () => connected.close() };
  } catch (cause) {
    await client?.close();
    if (cause instanceof GuichetError) throw cause;
    throw new GuichetError("mcp_unreachable", `cannot mount the MCP server ${name}: ${reasonOf(cause)}`, { cause });
  }
}

function adoptAll(client: Client, listed: Listed[], options: MountOptions, rules: Rules): Omit<Mounted, "close"> {
  const { name, only, reads = [] } = options;
  const wanted = listed.filter((tool) => only?.includes(tool.name) ?? true);
  if (wanted.length > MAX_TOOLS)
    throw new GuichetError("too_large", `${name} has over ${MAX_TOOLS} tools: choose among them with "only"`);

  const tools = new Map<string, Tool>();
  const skipped: Mounted["skipped"] = [];
  for (const tool of wanted) {
    try {
      if (tools.has(localName(name, tool.name))) throw new Error("another tool has its name");
      tools.set(localName(name, tool.name), adopt(client, tool, options, rules.byTool?.get(tool.name)));
    } catch (error) {
      skipped.push({ tool: tool.name, reason: reasonOf(error) });
    }
  }

  const missing = [...(only ?? []), ...reads].find((tool) => !tools.has(localName(name, tool)));
  if (missing === undefined) return { tools: [...tools.values()], skipped };
  const names = listed.map((tool) => shownName(tool.name));
  const absence = names.includes(missing)
    ? "it is not among the tools taken"
    : shortened(`its tools are ${names.join(", ")}`, MAX_CHARS.error);
  const reason = skipped.find(({ tool }) => tool === missing)?.reason ?? absence;
  throw new GuichetError("bad_definition", `cannot use "${missing}" of ${name}: ${reason}`);
}

function adopt(
  client: Client,
  listed: Listed,
  { name: server, reads, guests, timeoutMs }: MountOptions,
  rules?: ToolRules,
): Tool {
  if (listed.name.length > MAX_CHARS.name) throw new Error(`its name is over ${MAX_CHARS.name} characters`);
  if (listed.execution?.taskSupport === "required") throw new Error("it runs only as a task");
  // The validator caches by `$id`, which would let one tool be checked against another's schema.
  const { $id: _id, ...schema } = listed.inputSchema;
  if (JSON.stringify(schema).length > MAX_CHARS.schema)
    throw new Error(`its schema is over ${MAX_CHARS.schema} characters`);

  const spec = {
    name: localName(server, listed.name),
    description: shortened(listed.description || listed.title || listed.name, MAX_CHARS.description),
    category: server,
    input: inputOf(without(rules?.boundNames ?? [], schema)),
    guests: rules?.guests ?? guests,
    timeoutMs,
  };
  const bind: ToolRules["boundValues"] = async (context) => rules?.boundValues(context) ?? { values: {} };
  const send = (args: Record<string, unknown>, signal: AbortSignal) =>
    client.callTool(
      { name: listed.name, arguments: args },
      { signal, timeout: SDK_TIMEOUT_MS, toolDefinition: listed },
    );

  if (reads?.includes(listed.name)) {
    return defineRead({
      ...spec,
      async run(args, context) {
        const bound = await bind(context);
        if ("code" in bound) return bound;
        const result = await send({ ...args, ...bound.values }, context.signal);
        return result.isError ? refuse("tool_error", textOf(result, MAX_CHARS.error)) : outputOf(result);
      },
    });
  }
  return defineAction({
    ...spec,
    external: true,
    async prepare(args, context) {
      const { locale, language, user } = context;
      const bound = await bind(context);
      if ("code" in bound) return bound;
      const heading =
        rules?.recap?.(locale, language.code) ?? language.phrases.mcp.recap(shownName(listed.name), server);
      const recap = [heading, ...argumentLines(args)].join("\n");
      // Nobody can consent to what they were not shown, so a recap is never cut.
      if (recap.length > MAX_CHARS.recap) return refuse("too_long", language.phrases.mcp.tooLong);
      const guards = rules && { approval: rules.approval, locks: [`${spec.name}:${user}`] };
      return { terms: { ...args, ...bound.values }, recap, ...guards };
    },
    async commit(args, { signal, locale, language }) {
      const result = await send(args, signal);
      // An error does not say that nothing changed, so the outcome is unknown.
      if (result.isError) throw new Error(`${server} answered: ${textOf(result, MAX_CHARS.error)}`);
      const receipt =
        rules?.receipt?.(locale, language.code) ?? language.phrases.mcp.receipt(shownName(listed.name), server);
      return { receipt, output: outputOf(result) };
    },
  });
}

/** The schema without those arguments, and closed to any that it does not list. */
function without(names: readonly string[], schema: Omit<Listed["inputSchema"], "$id">): Record<string, unknown> {
  if (names.length === 0) return schema;
  const { properties = {}, required = [] } = schema as Listed["inputSchema"];
  const unknown = names.find((name) => !Object.hasOwn(properties, name));
  if (unknown) throw new Error(`it has no argument ${unknown} to bind`);
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => !names.includes(name))),
    required: required.filter((name) => !names.includes(name)),
    additionalProperties: false,
  };
}

function inputOf(schema: Record<string, unknown>) {
  const checker = fromJsonSchema<Record<string, unknown>>(schema as JsonSchemaType)["~standard"];
  return { "~standard": { ...checker, jsonSchema: { input: () => schema, output: () => schema } } };
}

function reasonOf(error: unknown): string {
  return shortened(messageOf(error), MAX_CHARS.error);
}
