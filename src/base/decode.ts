import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

/** A small file as an editor saved it: UTF-8, UTF-16 or Windows-1252, with any line ends. */
export function decodeText(bytes: Buffer): string {
  const isWide = /^(?:fffe|feff)/.test(bytes.toString("hex", 0, 2));
  const encoding = isWide ? "utf-16" : isUtf8(bytes) ? "utf-8" : "windows-1252";
  return iconv.decode(bytes, encoding).replace(/\r\n?/g, "\n");
}
