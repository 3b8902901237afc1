import { storableLine } from "./storable.ts";

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The code that Node or a driver gave an error, such as `ENOSPC`. Empty if it has none. */
export function codeOf(thrown: unknown): string {
  return String(Object(thrown).code ?? "");
}

type SchemaError = { issues: readonly { path: readonly PropertyKey[]; message: string }[] };

/** Names the first thing that a schema found wrong, as in "the order 7 has a bad total: expected a number". */
export function firstFault(what: string, { issues: [issue] }: SchemaError): string {
  return `${what} has a bad ${issue?.path.join(".") || "value"}: ${issue?.message}`;
}

const MAX_STORED_CHARS = 500;

/** An error may quote another server's answer, of any length and in any bytes. */
export function storable(message: string): string {
  return storableLine(message.slice(0, MAX_STORED_CHARS));
}
