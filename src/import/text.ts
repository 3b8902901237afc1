import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import chardet from "chardet";
import iconv from "iconv-lite";
import { foldAccents } from "../base/fold.ts";
import { badInput, badValue, quote } from "./messages/index.ts";
import type { Reading } from "./source.ts";

/** A text file, whatever its encoding. It can be read any number of times. */
export type Text = { name: string; head: string; chunks(): AsyncIterable<string> };

type File = { path: string; name: string; head: Buffer };

export async function openText(file: File, reading: Reading): Promise<Text> {
  const encoding = reading.options.encoding ?? (await detectEncoding(file, reading));
  const unknown = badValue({ option: "encoding" }, encoding, { code: "unknown_encoding" });
  if (!iconv.encodingExists(encoding)) throw unknown;
  return {
    name: file.name,
    head: iconv.decode(file.head, encoding),
    async *chunks() {
      const decoder = iconv.getDecoder(encoding);
      for await (const bytes of createReadStream(file.path)) yield decoder.write(bytes);
      yield decoder.end() ?? "";
    },
  };
}

async function detectEncoding({ path, name, head }: File, { warnings }: Reading): Promise<string> {
  const wide = wideEncoding(head);
  if (wide) return wide;
  const sample = await firstNonUtf8(path);
  if (!sample) return "utf-8";
  if (sample.includes(0)) throw badInput({ file: name }, { code: "binary" });

  const asUtf8 = sample.toString();
  if (asUtf8.match(/[À-ÿ€]/g)?.length) {
    const line = asUtf8.split("\n").find((text) => text.includes("\ufffd"));
    throw badInput({ file: name }, { code: "mixed_encodings", value: quote(line) });
  }
  // In Western European text, accented letters come one or two at a time. That is too little for a detector to go on.
  const western = sample.toString("latin1");
  if (!/[\xc0-\xff]{3}|(?:[\x81-\x9f][\x40-\xfc]){3}/.test(western)) {
    if (/[a-z][\x8e\x8f][a-z]/.test(western)) return "macintosh";
    return /[a-z][\x82\x8a][a-z]/.test(western) ? "cp850" : "windows-1252";
  }
  const guess = chardet.detect(sample) ?? "windows-1252";
  warnings.add({ code: "guessed_encoding", name: guess }, { file: name });
  return guess;
}

/** UTF-16 shows by its byte-order mark, or by the zero bytes that pad Latin letters. */
function wideEncoding(head: Buffer): string | undefined {
  const start = head.toString("hex", 0, 4);
  if (start === "fffe0000" || start === "0000feff") return "utf-32";
  if (/^(fffe|..00..00)/.test(start)) return "utf-16le";
  return /^(feff|00..00..)/.test(start) ? "utf-16be" : undefined;
}

/** The first stretch of the file that is not UTF-8. The only accent may be on the last line. */
async function firstNonUtf8(path: string): Promise<Buffer | undefined> {
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(path)) {
    const bytes = Buffer.concat([rest, chunk]);
    // The last character may be cut in two, so it waits for the next chunk.
    let end = bytes.length - 1;
    while (end > 0 && end > bytes.length - 4 && (bytes.readUInt8(end) & 0xc0) === 0x80) end--;
    if (!isUtf8(bytes.subarray(0, end))) return bytes;
    rest = bytes.subarray(end);
  }
  return isUtf8(rest) ? undefined : rest;
}

/** A spreadsheet that opens UTF-8 as Windows-1252 saves `Café` as `CafÃ©`. No real text turns into UTF-8 that way. */
export function mend(text: string): string {
  if (!/[ÂÃÅâ][^ -~]/.test(text)) return text;
  const bytes = iconv.encode(text, "windows-1252");
  return isUtf8(bytes) && iconv.decode(bytes, "windows-1252") === text ? bytes.toString() : text;
}

/** Text as it is stored: composed accents, plain spaces, no control or invisible characters, no space around. */
export function tidy(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.trim();
  return stripVTControlCharacters(text)
    .replace(/[\u00a0\u202f]/g, " ")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\t\n]|[\u200b\ufeff]/gu, "")
    .normalize()
    .trim();
}

/** A break in a name or an address would split a line of a recap. */
export function oneLine(text: string): string {
  return /[\t\n]/.test(text) ? text.replace(/\s+/g, " ") : text;
}

/** Words as they are compared: `N° de Commande`, `n_de_commande` and `nDeCommande` are the same. */
export function fold(text: string): string {
  return foldAccents(text.normalize("NFKC")).replace(/[^\p{L}\p{N}]/gu, "");
}
