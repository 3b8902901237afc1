// A conversation's context: what your own code knows of it, such as a tenant or a role. No model sees or sets it.
import { messageOf } from "../base/errors.ts";
import { GuichetError } from "./errors.ts";
import { type Json, toJson } from "./json.ts";

const MAX_CONTEXT_CHARS = 8_000;

/** `context` is required once it has a type that leaves undefined out. */
export type WithContext<Context> = { context?: Context } & Record<RequiredKey<Context>, Context>;

type RequiredKey<Context> = [Context] extends [NonNullable<unknown>] ? "context" : never;

/** The context as the journal keeps it. */
export function storedContext(context: unknown): Json | undefined {
  if (context === undefined) return undefined;
  let json: Json;
  try {
    json = toJson(context);
  } catch (cause) {
    throw new GuichetError("bad_input", `the context must be JSON data: ${messageOf(cause)}`, { cause });
  }
  const { length } = JSON.stringify(json);
  if (length > MAX_CONTEXT_CHARS)
    throw new GuichetError("too_large", `the context has ${length} characters; the limit is ${MAX_CONTEXT_CHARS}`);
  return json;
}
