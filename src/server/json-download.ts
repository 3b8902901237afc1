import { Readable } from "node:stream";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { TypedResponse } from "hono";

const CHUNK_CHARS = 256 * 1024;

/** Streams a document of plain data that is too large to be written in one go. */
export function jsonDownload<Document extends object>(name: string, document: Document) {
  async function* chunks() {
    let chunk = "";
    for (const piece of piecesOf(document)) {
      chunk += piece;
      if (chunk.length < CHUNK_CHARS) continue;
      yield chunk;
      chunk = "";
      await yieldToOthers();
    }
    yield chunk;
  }
  const response = new Response(Readable.toWeb(Readable.from(chunks(), { objectMode: false })), {
    headers: { "content-type": "application/json", "content-disposition": `attachment; filename="${name}"` },
  });
  // As `c.json` would type it, so that the document is checked against its route's schema.
  return response as Response & TypedResponse<Document, 200, "json">;
}

function* piecesOf(value: unknown): Iterable<string> {
  if (typeof value !== "object" || value === null) return yield JSON.stringify(value ?? null);
  const isList = Array.isArray(value);
  const members = Object.entries(value).filter(([, member]) => isList || member !== undefined);
  yield isList ? "[" : "{";
  for (const [index, [key, member]] of members.entries()) {
    yield `${index > 0 ? "," : ""}${isList ? "" : `${JSON.stringify(key)}:`}`;
    yield* piecesOf(member);
  }
  yield isList ? "]" : "}";
}
