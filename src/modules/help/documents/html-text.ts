// HTML as sections of plain text.
import { compile, type FormatCallback } from "html-to-text";
import { CELL_BREAK, type Section } from "../passages.ts";

/** Control characters, which no page's text has, mark the structure until the text is cut up. */
const MARK = { section: "\u001c", headingEnd: "\u001d", edge: "\u001e", cell: "\u001f" };
const MAX_DEPTH = 200;
const MAX_HEADING_CHARS = 200;

const as = (format: string, ...selectors: string[]) => selectors.map((selector) => ({ selector, format }));

/** A block on one line, whatever paragraphs it has inside. */
function oneLine(before: string, after = ""): FormatCallback {
  return (element, walk, builder) => {
    builder.openBlock({ leadingLineBreaks: 1 });
    // Without text at its edges, the block would take over the margins of the paragraphs in it.
    builder.addInline(MARK.edge);
    walk(element.children, builder);
    builder.addInline(MARK.edge);
    const blockTransform = (text: string) =>
      before + text.replaceAll(MARK.edge, "").replace(/\s+/g, " ").trim() + after;
    builder.closeBlock({ trailingLineBreaks: 1, blockTransform });
  };
}

const row: FormatCallback = (element, walk, builder, options) => {
  // Old pages and e-mails lay their whole text out in a table.
  const cells = element.children.filter(({ name }) => name === "td" || name === "th");
  const holdsPage = cells.some(({ children }) => children.some(({ name = "" }) => /^(?:h\d|table)$/.test(name)));
  if (holdsPage || cells.length < 2) return cells.forEach((cell) => void walk(cell.children, builder));
  oneLine("")(element, walk, builder, options);
};

const convert = compile({
  baseElements: { selectors: [] },
  wordwrap: false,
  whitespaceCharacters: " \t\r\n\f\u200b\u00a0",
  limits: { maxDepth: MAX_DEPTH },
  formatters: { title: oneLine(MARK.section, MARK.headingEnd), row, cell: oneLine("", MARK.cell) },
  selectors: [
    ...as("title", "h1", "h2", "h3", "h4", "h5", "h6", "summary", "dt"),
    ...as("paragraph", "table", "dd", "blockquote"),
    ...as("row", "tr"),
    ...as("cell", "td", "th"),
    ...as("inline", "a"),
    ...as("skip", "img", "hr", "head", "title", "button"),
    { selector: "ul", options: { itemPrefix: "• " } },
  ],
});

export function sectionsOf(html: string): Section[] {
  return convert(html)
    .split(MARK.section)
    .map((part) => {
      const [text = "", ...headings] = part.split(MARK.headingEnd).reverse();
      return { heading: headings.join("").trim().slice(0, MAX_HEADING_CHARS) || undefined, text: tidy(text) };
    });
}

function tidy(text: string): string {
  const lines = text.split("\n").map((line) => {
    const cells = line.split(MARK.cell).map((cell) => cell.trim());
    return (cells.length > 1 ? cells.slice(0, -1) : cells).join(CELL_BREAK);
  });
  return lines.join("\n").trim();
}
