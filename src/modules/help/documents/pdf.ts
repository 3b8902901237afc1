// A PDF has only pieces of text at places. Its headings, paragraphs and columns are told from their size and spacing.
import { extractTextItems, getDocumentProxy, getMeta, type StructuredTextItem } from "unpdf";
import { CELL_BREAK, type Section } from "../passages.ts";
import type { RawDocument, ReadDocument } from "./reader.ts";

const MAX_PAGES = 100;
const MAX_HEADING_CHARS = 200;
/** In multiples of the size of the letters. */
const GAP = { word: 0.15, column: 1, paragraph: 1.7 };
/** A heading's letters are at least this much larger than the text's. */
const HEADING_SCALE = 1.1;

/** The hyphen of a word that goes on in the next line. */
const WORD_CUT = /(?<=\p{Ll}{2})-$/u;

type Line = { text: string; size: number; y: number; right: number };

export async function read({ bytes, name, url }: RawDocument): Promise<ReadDocument> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((cause: Error) => {
    const isLocked = cause.name === "PasswordException";
    throw new Error(isLocked ? "it needs a password" : `it is not a readable PDF (${cause.message})`, { cause });
  });
  try {
    if (pdf.numPages > MAX_PAGES) throw new Error(`it has over ${MAX_PAGES} pages`);
    const lines = (await extractTextItems(pdf)).items.flatMap(linesOf);
    if (lines.length === 0)
      throw new Error("it has no text, so it is probably a scan. Export it again from its source, or run OCR on it");
    const sections = sectionsOf(lines);
    const { Language: language } = (await getMeta(pdf)).info;
    // The title in a PDF's properties is too often that of a template, or the name of a file.
    const title = sections[0]?.heading ?? name;
    return { page: { title, url, language: typeof language === "string" ? language : undefined, sections }, links: [] };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function linesOf(items: StructuredTextItem[]): Line[] {
  const lines: Line[] = [];
  for (const { str, x, y, width, fontSize: size } of items.filter((item) => item.str.trim())) {
    const line = lines.at(-1);
    if (line && Math.abs(line.y - y) < size / 2) {
      const gap = (x - line.right) / size;
      const isAfterText = /\p{L}/u.test(line.text.slice(-40)) || line.text.length > 4;
      line.text += (gap > GAP.column && isAfterText ? CELL_BREAK : gap > GAP.word ? " " : "") + str;
      line.right = x + width;
    } else lines.push({ text: str, size, y, right: x + width });
  }
  return lines;
}

function sectionsOf(lines: readonly Line[]): Section[] {
  const headingSize = usualSize(lines) * HEADING_SCALE;
  const sections: Section[] = [];
  for (const [at, line] of lines.entries()) {
    const [before, open] = [lines[at - 1], sections.at(-1)];
    const isHeading = line.size >= headingSize && line.text.length <= MAX_HEADING_CHARS;
    if (!before || !open) sections.push(isHeading ? { heading: line.text, text: "" } : { text: line.text });
    else if (!isHeading) open.text += (open.text && breakBetween(before, line)) + line.text.replace(WORD_CUT, "");
    else if (open.text || before.size !== line.size) sections.push({ heading: line.text, text: "" });
    else open.heading = `${open.heading} ${line.text}`.slice(0, MAX_HEADING_CHARS);
  }
  return sections;
}

function breakBetween(before: Line, line: Line): string {
  const rows = [before, line].filter(({ text }) => text.includes(CELL_BREAK)).length;
  if (rows === 2) return "\n";
  if (rows === 1 || before.y - line.y > line.size * GAP.paragraph) return "\n\n";
  if (WORD_CUT.test(before.text)) return "";
  return /^(?:[•–-]|\d+\.) /.test(line.text) ? "\n" : " ";
}

/** The size of most of the letters. */
function usualSize(lines: readonly Line[]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of lines) letters.set(size, (letters.get(size) ?? 0) + text.length);
  return [...letters].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}
