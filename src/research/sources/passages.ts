// Cuts a file into passages that each hold one opinion: a paragraph, a list item or a record.
import { parse } from "csv-parse/sync";
import { fold } from "../words.ts";

type Passage = { title: string; text: string; place: string };

const PASSAGE_CHARS = 1_500;
const HEADER_LINES = 10;
const TEXT_FIELD =
  /^(?:review|comment|customer)?[ _-]?(?:text|body|content|review|comment|feedback|message)s?$|^(?:avis|commentaires?|texte|contenu)$/;
/** Fields about the author are left out: they are personal, and say nothing of the subject. */
const PERSONAL_FIELD = /mail|author|auteur|reviewer|customer|client|user|phone|^ip\b/;

export const READERS: Record<string, (content: string) => Passage[]> = {
  ".txt": paragraphs,
  ".md": paragraphs,
  ".csv": table,
  ".tsv": table,
  ".json": (content) => records(listIn(JSON.parse(content))),
  ".jsonl": (content) =>
    records(
      content
        .trim()
        .split(/\s*\n\s*/)
        .map((line) => JSON.parse(line)),
    ),
};

function paragraphs(content: string): Passage[] {
  const lines = content.trimEnd().split("\n");
  // With no blank line in a file, a line that ends a sentence ends a review.
  const isDense = lines.every((line) => line.trim() !== "");
  const passages: Passage[] = [];
  let title = "";
  let open: Passage | undefined;
  for (const [index, line] of lines.entries()) {
    const heading = /^#{1,6} +(.*)/.exec(line)?.[1];
    const text = line.replace(/^\s*(?:[-*•]|\d+\.) +/, "");
    if (heading !== undefined || line.trim() === "") {
      [title, open] = [heading ?? title, undefined];
      continue;
    }
    if (open && text === line) open.text += ` ${text}`;
    else {
      open = { title, text, place: `line ${index + 1}` };
      passages.push(open);
    }
    if (isDense && /[.!?…"»]$/.test(line.trimEnd())) open = undefined;
  }
  return passages.flatMap(inPieces);
}

/** Long text is split, so that the words which matched a search are not cut off before the passage is scored. */
function inPieces(passage: Passage): Passage[] {
  const pieces = passage.text.match(new RegExp(`.{1,${PASSAGE_CHARS}}(?:[.!?]\\s|$)|.{1,${PASSAGE_CHARS}}`, "gsu"));
  return (pieces ?? []).map((text) => ({ ...passage, text }));
}

function table(content: string): Passage[] {
  const lines = content.trim().split("\n");
  // A title or notes may stand above a header that names the opinion's column.
  const top = Math.max(0, lines.slice(0, HEADER_LINES).findIndex(isHeader));
  const header = lines[top] ?? "";
  const [delimiter] = [",", ";", "\t"].sort((a, b) => header.split(b).length - header.split(a).length);
  const options = { columns: true, skip_empty_lines: true, relax_quotes: true, relax_column_count_less: true };
  return records(parse(lines.slice(top).join("\n"), { ...options, delimiter }));
}

function isHeader(line: string): boolean {
  const titles = line.split(/[,;\t]/).flatMap((title) => fold(title).replaceAll('"', "").trim() || []);
  return titles.length > 1 && titles.some((title) => TEXT_FIELD.test(title));
}

/** The list itself, or the first that an object holds, as in `{ "reviews": […] }`. */
function listIn(json: unknown): unknown[] {
  return Array.isArray(json) ? json : (Object.values(json ?? {}).find(Array.isArray) ?? [json]);
}

/** The opinion is the field named like one or, if no record has such, the longest. The others make the title. */
function records(list: unknown[]): Passage[] {
  const all = list.map(fieldsOf);
  const isNamed = all.some((fields) => fields.some(({ name }) => TEXT_FIELD.test(name)));
  return all.flatMap((fields, index) => {
    const opinion = isNamed
      ? fields.find(({ name }) => TEXT_FIELD.test(name))
      : fields.toSorted((a, b) => b.value.length - a.value.length)[0];
    if (!opinion?.value.trim()) return [];
    const title = fields.flatMap((field) => (field === opinion || field.value === "" ? [] : field.value)).join(", ");
    return [{ title, text: opinion.value, place: `record ${index + 1}` }];
  });
}

function fieldsOf(record: unknown): { name: string; value: string }[] {
  return Object.entries(typeof record === "string" ? { text: record } : (record ?? {}))
    .flatMap(([name, value]) => (typeof value === "string" ? [{ name: fold(name).trim(), value }] : []))
    .filter(({ name }) => TEXT_FIELD.test(name) || !PERSONAL_FIELD.test(name));
}
