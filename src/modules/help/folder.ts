// The folder of help pages.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { decodeText } from "../../base/decode.ts";
import { messageOf } from "../../base/errors.ts";
import { SHIPPED_LANGUAGES } from "../../lang/languages.ts";
import { GuichetError } from "../../runtime/index.ts";
import { DocumentReader, MAX_BYTES } from "./documents/reader.ts";
import type { Source } from "./library.ts";
import { readMarkdown } from "./markdown.ts";
import type { Page } from "./passages.ts";

const MAX_FILES = 500;
const MAX_MARKDOWN_BYTES = 200_000;
const FORMATS: Record<string, "markdown" | "html" | "pdf"> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".html": "html",
  ".htm": "html",
  ".pdf": "pdf",
};
/** Hidden files, the `._` copies that macOS leaves, and what a browser saves beside a page. */
const NOT_A_PAGE = /(?:^|[\\/])\.|_files[\\/]/;

/**
 * Markdown is read at once, and a bad page throws. HTML and PDF files are slow to read, so they wait until they are
 * needed, and a bad one is left out with a warning. A folder with no page is no source.
 */
export function folderSources(folder: string | undefined): Source[] {
  if (folder === undefined) return [];
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new GuichetError("bad_setting", `there is no folder of help pages at ${folder}`);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => formatOf(file) && !NOT_A_PAGE.test(file))
    .sort();
  if (files.length > MAX_FILES)
    throw new GuichetError("bad_setting", `${folder} has ${files.length} help pages; the limit is ${MAX_FILES}`);
  if (files.length === 0) return [];
  const written = files.filter((file) => formatOf(file) === "markdown").map((file) => markdownPage(folder, file));

  const source: Source = {
    name: folder,
    async *read(signal, warn) {
      yield* written;
      const reader = new DocumentReader(signal);
      try {
        for (const file of files.filter((it) => formatOf(it) !== "markdown")) {
          signal.throwIfAborted();
          const page = await documentPage(folder, file, reader).catch((error) => {
            warn(`${join(folder, file)} is left out: ${messageOf(error)}`);
          });
          if (page) yield page;
        }
      } finally {
        reader.close();
      }
    },
  };
  return [source];
}

function markdownPage(folder: string, file: string): Page {
  const path = join(folder, file);
  try {
    if (statSync(path).size > MAX_MARKDOWN_BYTES)
      throw new Error(`a help page may hold at most ${MAX_MARKDOWN_BYTES} bytes`);
    const page = readMarkdown(decodeText(readFileSync(path)), parse(file).name);
    return { ...page, file, language: page.language ?? languageInPath(file) };
  } catch (cause) {
    throw new GuichetError("bad_setting", `${path}: ${messageOf(cause).split("\n")[0]}`, { cause });
  }
}

async function documentPage(folder: string, file: string, reader: DocumentReader): Promise<Page> {
  const path = join(folder, file);
  const format = formatOf(file) === "pdf" ? "pdf" : "html";
  if ((await stat(path)).size > MAX_BYTES[format]) throw new Error(`it is over ${MAX_BYTES[format]} bytes`);
  const { page } = await reader.read({ format, bytes: await readFile(path), name: parse(file).name });
  if (!page) throw new Error("it has no text");
  // Programs that save these files often give them their own language, so the owner's name for the file comes first.
  return { ...page, file, language: languageInPath(file) ?? page.language };
}

function formatOf(file: string) {
  return FORMATS[extname(file).toLowerCase()];
}

/** A folder named `de`, or a name such as `delivery.de.md`. */
function languageInPath(file: string): string | undefined {
  const parts = file.toLowerCase().split(/[\\/.]/);
  return SHIPPED_LANGUAGES.find(({ code }) => parts.includes(code))?.code;
}
