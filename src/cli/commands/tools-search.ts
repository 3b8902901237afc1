import { readFile, stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import { z } from "zod";
import { embeddingSetting } from "../../app/env.ts";
import { decodeText } from "../../base/decode.ts";
import { messageOf } from "../../base/errors.ts";
import { GuichetError, toolSearch } from "../../runtime/index.ts";
import { setting } from "../settings.ts";

const MAX_FILE_BYTES = 50_000_000;

const toolList = z.array(
  z.object({
    name: z.string().min(1),
    description: z.string(),
    category: z.string().optional(),
    examples: z.array(z.string()).optional(),
    parameters: z.looseObject({}).optional(),
  }),
);

export async function run(
  request: string | undefined,
  { from, stdin }: { from?: string; stdin?: boolean },
): Promise<void> {
  if ((request === undefined) === !stdin) throw new GuichetError("bad_input", "give either a request or --stdin");
  const tools = from ? await readTools(from) : await (await import("./tools-list.ts")).assistantTools();
  const search = toolSearch<z.infer<typeof toolList>[number] | (typeof tools)[number]>(
    tools,
    embeddingSetting(setting),
  );

  for await (const line of request === undefined
    ? createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })
    : [request]) {
    const found = await search(line).catch((cause) => {
      throw new Error(`the embedding model failed: ${messageOf(cause) || `it answered ${cause.statusCode}`}`, {
        cause,
      });
    });
    process.stdout.write(`${JSON.stringify(found.map((tool) => tool.name))}\n`);
  }
}

async function readTools(file: string): Promise<z.infer<typeof toolList>> {
  const refusal = (problem: string) => new GuichetError("bad_input", `${file}: ${problem}`);
  let json: unknown;
  try {
    if ((await stat(file)).size > MAX_FILE_BYTES) throw new Error(`the limit is ${MAX_FILE_BYTES} bytes`);
    json = JSON.parse(decodeText(await readFile(file)));
  } catch (error) {
    throw refusal(error instanceof Error ? error.message.replace(/\s+/g, " ") : String(error));
  }
  const { data: tools, error } = toolList.safeParse(json);
  if (!tools)
    throw refusal(
      `expected a list of { name, description }; at [${error.issues[0]?.path.join(".")}]: ${error.issues[0]?.message}`,
    );
  const names = new Set<string>();
  for (const { name } of tools) {
    if (names.has(name)) throw refusal(`two tools are named "${name}"`);
    names.add(name);
  }
  return tools;
}
