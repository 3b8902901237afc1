import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { codeOf, messageOf } from "../base/errors.ts";

/**
 * Leaves the file as it was if the text does not fit on the disk. It writes in place, since renaming a new file over it
 * would lose its owner, and fail on one that is mounted in a container. `mode` is for a file that does not exist yet.
 */
export function saveFile(file: string, text: string, mode: number): void {
  const before = existsSync(file) ? readFileSync(file) : undefined;
  try {
    if (before) overwrite(file, Buffer.from(text));
    else writeFileSync(file, text, { flag: "wx", mode });
  } catch (cause) {
    if (before) overwrite(file, before);
    else if (codeOf(cause) !== "EEXIST") rmSync(file, { force: true });
    throw new Error(`${file} could not be written, so it is unchanged: ${messageOf(cause)}`, { cause });
  }
}

/** The file is not emptied first, so it keeps the room that its old content needs. */
function overwrite(file: string, bytes: Buffer): void {
  writeFileSync(file, bytes, { flag: "r+" });
  truncateSync(file, bytes.length);
}
