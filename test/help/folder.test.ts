import { readFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { folderSources } from "../../src/modules/help/folder.ts";
import { passagesOf, statementsOf } from "../../src/modules/help/passages.ts";
import { folderWith, pdfOf, readAll } from "../support/help.ts";

async function read(files) {
  const { pages, ...rest } = await readAll(folderSources(folderWith(files))[0]);
  const passages = pages.flatMap(passagesOf);
  return { ...rest, pages, passages, texts: passages.map(({ heading, text }) => [heading, text]) };
}

test("Markdown becomes plain passages, and a bad page is named", async () => {
  const page = `---\nurl: https://shop.example/faq\n--- \nFAQ\n===\n## **Sizes**\0\nSee [the\nchart](https://shop.example/c):\n- *small*\n\nSize|cm\n-|-\nS|90`;
  const { pages, texts } = await read({ "faq.de.MD": iconv.encode(page.replaceAll("\n", "\r\n"), "utf-16") });
  expect(pages).toMatchObject([{ title: "FAQ", language: "de", url: "https://shop.example/faq" }]);
  expect(texts).toEqual([["Sizes", "See the chart (https://shop.example/c):\n• small\n\nSize | cm\nS | 90"]]);
  expect(() => folderSources(folderWith({ "bad.md": "---\nurl: javascript:alert(1)\n---\nText" }))).toThrow(
    /bad\.md: url/,
  );
});

test("long text is cut with nothing lost, and each part of a table keeps its header", async () => {
  const rows = Array.from({ length: 300 }, (_, at) => `Zone ${at} | €${at}`);
  const { passages } = await read({
    "a.md": `# Table\nPlace | Fee\n${rows.join("\n")}`,
    "b.md": "word ".repeat(2_000),
  });
  expect(Math.max(...passages.map(({ text }) => text.length))).toBeLessThan(1_510);
  const statements = passages.flatMap(statementsOf);
  expect(statements.slice(0, 300)).toEqual(rows.map((_, at) => `Place: Zone ${at}, Fee: €${at}`));
  expect(statements.slice(300).join(" ").split(" ")).toHaveLength(2_000);
});

test("HTML keeps its tables and folded answers, and loses its menus and scripts", async () => {
  const content = `<h1>Aide</h1><h2>Port</h2><p>7,90&nbsp;€ &lt;b&gt;</p><script>track()</script>
    <table><tr><th>Pays<th>Prix</tr><tr><td><p>Suède</p></td><td>4 €</td></tr></table>
    <details><summary>Chèques ?</summary>Non.</details>
    <h3><button aria-expanded="false">Retours</button></h3><div hidden>Sous 30 jours.</div>`;
  const page = (body) => `<html lang="fr-BE"><body><nav><a href="/">Accueil</a></nav>${body}<footer>©</footer></body>`;
  const { pages, texts } = await read({
    "a.HTM": iconv.encode(page(`<main>${content}</main>`), "windows-1252"),
    "b.html": page(`<div>${content}</div>`),
    "b_files/frame.html": "<p>An advertisement</p>",
    "c.html": iconv.encode('<meta charset="windows-1251"><p>Доставка</p>', "windows-1251"),
  });
  const expected = [
    ["Port", "7,90 € <b>\n\nPays | Prix\nSuède | 4 €"],
    ["Chèques ?", "Non."],
    ["Retours", "Sous 30 jours."],
  ];
  expect(texts).toEqual([...expected, ...expected, [undefined, "Доставка"]]);
  expect(pages[0]).toMatchObject({ title: "Aide", language: "fr-BE" });
});

test("a PDF is cut at its headings, and one that cannot be read is left out with the reason", async () => {
  const { titles, texts, warnings } = await read({
    "broken.pdf": "Not a PDF",
    "printed.pdf": readFileSync(new URL("printed.pdf", import.meta.url)),
    "scan.pdf": pdfOf(),
    "terms.PDF": pdfOf([20, "Terms"], [16, "Returns"], [12, "You have thirty days from deliv-"], [12, "ery."]),
  });
  expect(titles).toEqual(["Questions fréquentes", "Terms"]);
  expect(texts[0]).toEqual([
    "Frais de port",
    expect.stringContaining("Pays | Prix | Délai\nBelgique | 3,95 € | 2 jours"),
  ]);
  expect(texts.at(-1)).toEqual(["Returns", "You have thirty days from delivery."]);
  expect(warnings).toEqual([
    expect.stringMatching(/broken\.pdf.*not a readable/),
    expect.stringMatching(/scan\.pdf.*OCR/),
  ]);
});
