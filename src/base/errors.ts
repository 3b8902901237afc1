import { storableLine } from "./storable.ts";

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

const MAX_STORED_CHARS = 500;

/** An error may quote another server's answer, of any length and in any bytes. */
export function storable(message: string): string {
  return storableLine(message.slice(0, MAX_STORED_CHARS));
}
