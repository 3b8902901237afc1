import { open, stat } from "node:fs/promises";
import { LIMITS, MB } from "./limits.ts";
import { badInput, tooLarge } from "./messages/index.ts";
import type { Mirror } from "./mirror.ts";
import { shopFileSource } from "./shop-file/source.ts";
import type { Reading, Source } from "./source.ts";
import { csvTable } from "./table/csv.ts";
import { tableSource } from "./table/source.ts";
import { workbookTables } from "./table/workbook.ts";
import { openText } from "./text.ts";

const HEAD_BYTES = 64 * 1024;

/** What people mistake for a table, by its first bytes. */
const UNREADABLE = [
  ["\xd0\xcf\x11\xe0", "old_excel"],
  ["\x1f\x8b", "compressed"],
  ["%PDF", "pdf"],
  ["<", "markup"],
] as const;

/** Tells what a file is by its content, and checks it through. */
export async function openFile(
  { path, name }: { path: string; name: string },
  mirror: Mirror,
  reading: Reading,
): Promise<Source[]> {
  const head = await readHead(path, name);
  const start = head.toString("latin1", 0, 64);
  const [, code] = UNREADABLE.find(([signature]) => start.startsWith(signature)) ?? [];
  if (code) throw badInput({ file: name }, { code });

  if (start.startsWith("PK\x03\x04")) {
    const sources: Source[] = [];
    for (const table of await workbookTables(path, name, reading)) sources.push(await tableSource(table, reading));
    return sources;
  }
  const text = await openText({ path, name, head }, reading);
  if (text.head.trim() === "") throw badInput({ file: name }, { code: "empty" });
  const isJson = /^\s*(\{|\[\s*[{\]])/.test(text.head) || /\.json$/i.test(name);
  if (isJson) return [await shopFileSource(text, await mirror.chatSales(), reading)];
  return [await tableSource(await csvTable(text, reading), reading)];
}

async function readHead(path: string, name: string): Promise<Buffer> {
  const place = { file: name };
  const unreadable = ({ code }: NodeJS.ErrnoException) => {
    throw badInput(place, code === "ENOENT" ? { code: "no_such_file" } : { code: "unreadable", detail: String(code) });
  };
  const stats = await stat(path).catch(unreadable);
  if (stats.isDirectory()) throw badInput(place, { code: "folder" });
  if (!stats.isFile()) throw badInput(place, { code: "pipe" });
  if (stats.size > LIMITS.fileBytes) throw tooLarge(place, { code: "file_too_large", limit: LIMITS.fileBytes / MB });

  const file = await open(path).catch(unreadable);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}
