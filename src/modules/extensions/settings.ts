// The `extensions`, `http_tools` and `mcp_servers` of guichet.yaml.
import { z } from "zod";

const MAX_ENTRIES = 50;

function byName<Value extends z.ZodType>(name: RegExp, expected: string, value: Value) {
  return z
    .record(z.string().regex(name), value, { error: ({ code }) => (code === "invalid_key" ? expected : undefined) })
    .refine((entries) => Object.keys(entries).length <= MAX_ENTRIES, `at most ${MAX_ENTRIES} are allowed`)
    .default({});
}

const text = z.string().min(1).max(2000);
const texts = z.record(z.string(), z.string()).default({});
/** One text for every language, or one for each. English stands in for those that are left out. */
const wording = z.union(
  [text.transform((en) => ({ en })), z.object({ en: text }).and(z.record(z.string().regex(/^[a-z]{2,3}$/), text))],
  "expected a text, or one under en and others under their languages' codes",
);

const argument = z.strictObject({
  /** An `order` must be one of the customer's own, and is sent as its id. */
  type: z.enum(["string", "integer", "number", "boolean", "order"]).default("string"),
  description: text.optional(),
  /** The only values that a string may have. */
  choices: z.array(text).min(1).optional(),
  /** Of a number, or of a string's length. */
  min: z.number().optional(),
  max: z.number().optional(),
});

const timeout = { timeout_seconds: z.number().positive().max(60).default(10) };
/** For a read that shows nothing of any one customer. It needs no sign-in, and cannot use the customer's identity. */
const forRead = { kind: z.literal("read"), guests: z.boolean().default(false) };
/** With `approval`, staff must approve too, and see that text as the reason. */
const forAction = { kind: z.literal("action"), approval: text.optional() };

const request = {
  description: text,
  url: text,
  arguments: byName(/^[a-z]\w{0,39}$/i, "expected a name of letters, digits and _", argument),
  headers: texts,
  body: z.json().optional(),
  ...timeout,
};

const httpTool = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ ...request, ...forRead, method: z.enum(["GET", "POST"]).default("GET") }),
    z.strictObject({
      ...request,
      ...forAction,
      method: z.enum(["POST", "PUT", "PATCH", "DELETE"]).default("POST"),
      recap: wording,
      receipt: wording,
      /** Whether the service honours the Idempotency-Key header, which allows trying again. */
      idempotent: z.boolean().default(false),
    }),
  ],
  "expected kind: read or kind: action",
);

const mcpTool = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ ...forRead, bind: texts }),
    z.strictObject({ ...forAction, bind: texts, recap: wording.optional(), receipt: wording.optional() }),
  ],
  "expected kind: read or kind: action",
);

const mcpServer = z
  .strictObject({
    url: text.optional(),
    headers: texts,
    command: text.optional(),
    args: z.array(z.string()).default([]),
    env: texts,
    /** Only these are taken, by the server's names. */
    tools: byName(/^\S{1,128}$/, "expected a tool's name", mcpTool),
    ...timeout,
  })
  .refine(({ url, command }) => (url === undefined) !== (command === undefined), "give either url or command")
  .refine(({ tools }) => Object.keys(tools).length > 0, "list the tools to take under tools");

export const extensionSettings = {
  /** Files whose default export is an extension. */
  extensions: z.array(text, "expected a list of files, such as [./loyalty.ts]").max(MAX_ENTRIES).default([]),
  http_tools: byName(/^[\w-]{1,64}$/, "expected a name of letters, digits, _ and -", httpTool),
  mcp_servers: byName(/^[a-z][\w-]{0,31}$/i, "expected a name of up to 32 letters, digits, _ and -", mcpServer),
};

export type ExtensionSettings = z.output<z.ZodObject<typeof extensionSettings>>;
export type HttpToolSpec = z.output<typeof httpTool>;
export type McpServerSpec = z.output<typeof mcpServer>;
export type ArgumentSpec = z.output<typeof argument>;
export type Wording = Partial<Record<string, string>> & { en: string };

export function textIn(languageCode: string, texts: Wording): string {
  return texts[languageCode] ?? texts.en;
}
