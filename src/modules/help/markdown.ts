import { parse } from "yaml";
import { z } from "zod";
import { parseSettings } from "../../shop/policy.ts";
import { CELL_BREAK, type Page } from "./passages.ts";

// Pages often come from a site generator, whose own keys are no business of ours.
const frontMatterSchema = z.object({
  title: z.string().optional(),
  url: z.url({ protocol: /^https?$/, error: "expected an address that starts with https://" }).optional(),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(?:[-_]\w+)*$/i, "expected a language's code, such as de")
    .optional(),
  keywords: z.union([z.array(z.string()), z.string().transform((list) => list.split(","))]).default([]),
});

/** `name` is the title of a page that has none. */
export function readMarkdown(source: string, name: string): Page {
  const markdown = source.replace(/(?<![ \t])[ \t]+$/gm, "").trimStart();
  const [head = "", yaml = ""] = /^---\n([\s\S]*?)\n---(?:\n|$)/.exec(markdown) ?? [];
  const { title, ...about } = parseSettings(frontMatterSchema, parse(yaml) ?? {});
  const body = markdown
    .slice(head.length)
    .replace(/<!--[\s\S]*?(?:-->|$)/g, "")
    // A heading may be underlined instead.
    .replace(
      /(?<=^\n?|\n\n)([^\n#|]+)\n(?:(={3,})|-{3,})(?=\n)/g,
      (_, text, isTitle) => `${isTitle ? "#" : "##"} ${text}`,
    );

  const sections = body.split(/^(?=#{1,6}[ \t\u00a0])/m).map((part) => {
    const [line = "", heading] = /^#{1,6}[ \t\u00a0](.*)/.exec(part) ?? [];
    return { heading: heading && plainText(heading), text: plainText(part.slice(line.length)) };
  });
  return { ...about, title: plainText(title ?? /^#[ \t\u00a0](.+)/m.exec(body)?.[1] ?? name), sections };
}

function plainText(markdown: string): string {
  return markdown
    .replace(/!\[[^\][]*\]\([^()]*\)/g, "")
    .replace(/\[([^\][]+)\]\(([^()]*)\)/g, (_, label, target) =>
      /^https?:/.test(target) ? `${label} (${target})` : label,
    )
    .replace(/^[ \t]*[-*+][ \t]+/gm, "• ")
    .replace(/^(?:> ?|[ |:-]{3,}(?:\n|$))/gm, "")
    .replace(/(\*{1,3}|`|\b_{1,2})(?=\S)([^*`\n]{1,300}?)\1/g, "$2")
    .split(/\n{2,}/)
    .map(unwrapped)
    .join("\n\n")
    .trim();
}

/** Joins the lines of a paragraph, but leaves each list item and each row of a table a line of its own. */
function unwrapped(paragraph: string): string {
  const lines = paragraph.split("\n").map((line) => line.trim());
  const joined = lines.map((line, at) => {
    if (line.includes("|")) return `\n${cellsOf(line).join(CELL_BREAK)}`;
    const startsLine = /^(?:•|\d+\.) /.test(line) || lines[at - 1]?.includes("|");
    return (startsLine ? "\n" : " ") + line;
  });
  return joined.join("").trim();
}

function cellsOf(row: string): string[] {
  return row
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());
}
