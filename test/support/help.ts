import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Meaning } from "../../src/base/meaning.ts";
import { Languages } from "../../src/lang/languages.ts";
import { Library } from "../../src/modules/help/library.ts";
import { scratchFolder } from "./database.ts";

export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** One reading of a source. */
export async function readAll(source) {
  const [pages, warnings] = [[], []];
  for await (const page of source.read(new AbortController().signal, (it) => warnings.push(it))) pages.push(page);
  return { pages, warnings, titles: pages.map(({ title }) => title) };
}

/** `first` gives the heading of the best passage, or its page's title, for a customer who writes in `language`. */
export function searchOf(sources, model = undefined) {
  const warnings = [];
  const library = new Library(sources, (warning) => warnings.push(warning));
  onTestFinished(() => library.close());
  const aids = { meaning: new Meaning(model, (error) => warnings.push(error)), languages: new Languages() };
  const search = (query, language = "en") => library.search(query, aids.languages.get(language), aids);
  async function first(query, language = "en") {
    const [best] = await search(query, language);
    return best && (best.heading ?? best.page.title);
  }
  return { search, first, warnings };
}

/** A PDF of one page. Each line is `[font size, text]`. */
export function pdfOf(...lines) {
  const text = lines.map(([size, line], at) => `BT /F ${size} Tf 50 ${750 - 20 * at} Td (${line}) Tj ET`).join("\n");
  const font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";
  return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F ${font}>>>>>> endobj
4 0 obj <</Length ${text.length}>> stream
${text}
endstream endobj
trailer <</Root 1 0 R>>`;
}
