import { readFileSync, statSync } from "node:fs";
import type { z } from "zod";
import { decodeText } from "../base/decode.ts";
import { GuichetError } from "../runtime/index.ts";

export function readText(path: string, maxMegabytes = 100): string {
  try {
    if (statSync(path).size <= maxMegabytes * 2 ** 20) return decodeText(readFileSync(path));
  } catch (cause) {
    throw new GuichetError("bad_input", `cannot read ${path}: ${Reflect.get(Object(cause), "code")}`, { cause });
  }
  throw new GuichetError("too_large", `${path} is over ${maxMegabytes} MB`);
}

export function parseJsonLines<Output>(schema: z.ZodType<Output>, content: string, name: string): Output[] {
  return content
    .split("\n")
    .flatMap((line, index) => (line.trim() === "" ? [] : [parseJson(schema, line, `${name}, line ${index + 1}`)]));
}

export function parseJson<Output>(schema: z.ZodType<Output>, content: string, where: string): Output {
  let value: unknown;
  try {
    value = JSON.parse(content.trim());
  } catch (cause) {
    throw new GuichetError("bad_input", `${where}: it is not valid JSON`, { cause });
  }
  return parseValue(schema, value, where);
}

export function parseValue<Output>(schema: z.ZodType<Output>, value: unknown, where: string): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new GuichetError("bad_input", `${where}: ${issue?.path.join(".") || "the top level"}: ${issue?.message}`);
}
