// The shop's Markdown help pages, cut into passages of plain text at their headings.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { decodeText } from "../../base/decode.ts";
import { GuichetError, type Locale } from "../../runtime/index.ts";
import { parseSettings } from "../../shop/policy.ts";

export interface Passage {
  page: string;
  /** Undefined for what comes before the page's first section. */
  section: string | undefined;
  url: string | undefined;
  /** Undefined when the page does not say. */
  locale: Locale | undefined;
  keywords: string[];
  text: string;
}

const MAX_PAGES = 500;
const MAX_PAGE_BYTES = 200_000;
const MAX_PASSAGE_CHARS = 1_500;

// Pages often come from a site generator, whose own keys are no business of ours.
const frontMatterSchema = z.object({
  title: z.string().optional(),
  url: z.url({ protocol: /^https?$/, error: "expected an address that starts with https://" }).optional(),
  language: z.enum(["en", "fr"]).optional(),
  keywords: z.union([z.array(z.string()), z.string().transform((list) => list.split(","))]).default([]),
});

export function readHelpPages(folder: string): Passage[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new GuichetError("bad_setting", `there is no folder of help pages at ${folder}`);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => /\.md$/i.test(file));
  if (files.length > MAX_PAGES)
    throw new GuichetError("bad_setting", `${folder} has ${files.length} help pages; the limit is ${MAX_PAGES}`);

  return files.sort().flatMap((file) => {
    const path = join(folder, file);
    try {
      if (statSync(path).size > MAX_PAGE_BYTES) throw new Error(`a help page may hold at most ${MAX_PAGE_BYTES} bytes`);
      return passagesOf(file, decodeText(readFileSync(path)));
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message.split("\n")[0] : cause;
      throw new GuichetError("bad_setting", `${path}: ${reason}`, { cause });
    }
  });
}

function passagesOf(file: string, source: string): Passage[] {
  const markdown = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const [head = "", yaml = ""] = /^---\n([\s\S]*?)\n---(?:\n|$)/.exec(markdown) ?? [];
  const { title, url, language, keywords } = parseSettings(frontMatterSchema, parse(yaml) ?? {});
  const body = markdown.slice(head.length).replace(/<!--[\s\S]*?-->/g, "");
  const page = plainText(title ?? /^# +(.+)/m.exec(body)?.[1] ?? basename(file, ".md"));
  const locale = language ?? (["en", "fr"] as const).find((it) => file.split(/[\\/.]/).includes(it));

  return body.split(/^(?=#{1,6} )/m).flatMap((part) => {
    const [line = "", heading] = /^#{1,6} +(.*)/.exec(part) ?? [];
    const section = heading && plainText(heading) !== page ? plainText(heading) : undefined;
    return inPieces(plainText(part.slice(line.length))).map((text) => ({ page, section, url, locale, keywords, text }));
  });
}

function plainText(markdown: string): string {
  return markdown
    .replace(/!\[[^\][]*\]\([^()]*\)/g, "")
    .replace(/\[([^\][]+)\]\(([^()]*)\)/g, (_, label, target) =>
      /^https?:/.test(target) ? `${label} (${target})` : label,
    )
    .replace(/^[ \t]*[-*+] +/gm, "• ")
    .replace(/^(?:> ?|[ |:-]{3,}(?:\n|$))/gm, "")
    .replace(/(\*{1,3}|`|\b_{1,2})(?=\S)([^*`\n]{1,300}?)\1/g, "$2")
    .replace(/(?<=[^\n|])\n(?![\n•|]|\d+\. ) */g, " ")
    .replace(/^\| *| ?\|$/gm, "")
    .trim();
}

/** A long section is cut between paragraphs. */
function inPieces(text: string): string[] {
  const pieces: string[] = [];
  for (const paragraph of text.split(/\n{2,}/).filter(Boolean)) {
    const last = pieces.at(-1);
    if (last === undefined || last.length + paragraph.length > MAX_PASSAGE_CHARS) pieces.push(paragraph);
    else pieces[pieces.length - 1] = `${last}\n\n${paragraph}`;
  }
  return pieces;
}
