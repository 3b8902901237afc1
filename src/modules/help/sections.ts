// Markdown as the plain text that a customer or a model reads, divided at its headings.
import { CELL_BREAK, type Section } from "./passages.ts";

export const FRONT_MATTER = /^---\n([\s\S]*?)\n---(?:\n|$)/;

/** Without the spaces that end lines, or the empty lines at its start. */
export function tidied(markdown: string): string {
  return markdown.replace(/(?<![ \t])[ \t]+$/gm, "").trimStart();
}

/** Takes `tidied` Markdown with no front matter. `title` is its first heading of the top level, as it is written. */
export function readSections(markdown: string): { title: string | undefined; sections: Section[] } {
  const body = markdown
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
  return { title: /^#[ \t\u00a0](.+)/m.exec(body)?.[1], sections };
}

/** Markdown that gives these sections again, for someone to edit a page that was read from elsewhere. */
export function writeSections(sections: readonly Section[], title: string): string {
  const parts = sections.flatMap(({ heading, text }) => [
    heading && heading !== title && `## ${heading}`,
    text.replace(/^• /gm, "- "),
  ]);
  return parts.filter(Boolean).join("\n\n");
}

export function plainText(markdown: string): string {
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
