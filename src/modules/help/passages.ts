// A help page, whatever it was read from, and how it is cut into the passages that a search returns.

export interface Page {
  title: string;
  url?: string;
  /** A tag such as `de-AT`, if the page has one. */
  language?: string;
  keywords?: string[];
  sections: Section[];
  /** Its path within the help folder, if it is from there. */
  file?: string;
  /** Only for a page that was written in the console. `replaces` is the location of the page that it stands in for. */
  written?: { id: string; replaces: string | null };
}

export interface Section {
  /** Undefined for what comes before the first heading. */
  heading?: string;
  /** An empty line ends a paragraph. A table has a line for each row, with `CELL_BREAK` between its cells. */
  text: string;
}

export interface Passage extends Section {
  page: Page;
}

export const CELL_BREAK = " | ";

const MAX_PASSAGE_CHARS = 1_500;
/** The end of a sentence, unless a small letter or a digit shows the full stop to be an abbreviation's. */
const SENTENCE_BREAK = /(?<=[.!?]) (?![\p{Ll}\d])/u;
/** For text that has no full stops. It ends at a space where it can. */
const LONGEST_RUN = new RegExp(`.{1,${MAX_PASSAGE_CHARS}}(?= |$)|.{1,${MAX_PASSAGE_CHARS}}`, "gu");

/** What tells a page of the folder or of a site from the others: its file, or else its address. */
export function locationOf({ file, url }: Page): string {
  return file ?? url ?? "";
}

/** As the assistant gets it. */
export function quoted({ page, heading, text }: Passage) {
  return { source: heading ? `${page.title} › ${heading}` : page.title, url: page.url, text };
}

/** A section is one passage. A long one is cut between paragraphs, or else between lines or sentences. */
export function passagesOf(page: Page): Passage[] {
  const title = printable(page.title);
  return page.sections.flatMap((section) => {
    const ownHeading = section.heading && printable(section.heading);
    const heading = ownHeading === title ? undefined : ownHeading;
    const paragraphs = printable(section.text)
      .split(/\n{2,}/)
      .flatMap(cutParagraph);
    return pack(paragraphs, "\n\n").map((text) => ({ page: { ...page, title }, heading, text }));
  });
}

/** The sentences, list items and rows of a passage. Each cell of a row comes with the name of its column. */
export function statementsOf({ text }: Passage): string[] {
  return text.split("\n\n").flatMap((paragraph) => {
    const lines = paragraph.replace(/ ?\(?https?:\/\/\S*[^\s.,]/g, "").split("\n");
    const [header = "", ...rows] = lines.filter(isRow);
    const columns = header.split(CELL_BREAK);
    const labelled = rows.map((row) => row.split(CELL_BREAK).map((cell, at) => `${columns[at] ?? ""}: ${cell}`));
    const prose = lines.filter((line) => !isRow(line)).map((line) => line.replace(/^(?:•|\d+\.) /, ""));
    return [...prose.flatMap((line) => line.split(SENTENCE_BREAK)), ...labelled.map((cells) => cells.join(", "))];
  });
}

function cutParagraph(paragraph: string): string[] {
  if (paragraph.length <= MAX_PASSAGE_CHARS) return [paragraph];
  const [first = "", ...rest] = paragraph.split("\n");
  const isTable = isRow(first) && first.length < MAX_PASSAGE_CHARS / 2;
  if (!isTable) return pack([first, ...rest].flatMap(cutLine), "\n");
  // Each part of a table repeats its header, without which the figures mean nothing.
  return pack(rest.flatMap(cutLine), "\n", MAX_PASSAGE_CHARS - first.length).map((rows) => `${first}\n${rows}`);
}

function cutLine(line: string): string[] {
  const sentences = line.split(SENTENCE_BREAK).flatMap((sentence) => sentence.match(LONGEST_RUN) ?? []);
  return pack(sentences, " ");
}

/** Joins neighbours for as long as they fit together. */
function pack(parts: readonly string[], separator: string, maxChars = MAX_PASSAGE_CHARS): string[] {
  const packed: string[] = [];
  for (const part of parts.map((text) => text.trim()).filter(Boolean)) {
    const last = packed.at(-1);
    if (last === undefined || last.length + part.length > maxChars) packed.push(part);
    else packed[packed.length - 1] = last + separator + part;
  }
  return packed;
}

/** Without the control characters that a database may refuse, and with one kind of space. */
function printable(text: string): string {
  return text.replace(/[\t\p{Zs}]/gu, " ").replace(/(?!\n)[\p{Cc}\p{Cs}\u00ad]/gu, "");
}

function isRow(line: string): boolean {
  return line.includes(CELL_BREAK);
}
