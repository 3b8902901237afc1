// The part of an HTML page that people come to read, without its menus, and what the page says about itself.
import { isUtf8 } from "node:buffer";
import { Readability } from "@mozilla/readability";
import iconv from "iconv-lite";
import { parseHTML } from "linkedom";
import { decodeText } from "../../../base/decode.ts";
import { parseHttpUrl } from "../../../base/url.ts";
import { sectionsOf } from "./html-text.ts";
import type { RawDocument, ReadDocument } from "./reader.ts";

/** What is used here of the DOM, whose own types the project does not load. */
interface Element {
  innerHTML: string;
  outerHTML: string;
  textContent: string;
  getAttribute(name: string): string | null;
  removeAttribute(name: string): void;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Element[];
  remove(): void;
}

const AROUND_THE_TEXT = `script, style, noscript, template, svg, iframe, nav, dialog, select, textarea, body > header,
  body > footer, body > aside, [role=navigation], [role=banner], [role=contentinfo], [role=dialog], [role=search]`;
const MAX_TITLE_CHARS = 200;

export function read({ bytes, charset, name, url }: RawDocument): ReadDocument {
  const document: Element = parseHTML(asWholePage(decode(Buffer.from(bytes), charset))).document;
  const attribute = (selector: string, key: string) => document.querySelector(selector)?.getAttribute(key) || undefined;
  const text = (selector: string) => document.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim();
  const all = (selector: string, key: string) => document.querySelectorAll(selector).map((it) => it.getAttribute(key));

  const base = URL.parse(attribute("base[href]", "href") ?? "", url)?.href ?? url;
  const hrefs = all("a[href]:not([rel~=nofollow i]), link[rel=alternate][hreflang]", "href");
  const links = hrefs.flatMap((href) => URL.parse(href ?? "", base)?.href ?? []);
  const robots = all("meta[name=robots i], meta[name=guichet i]", "content").join(",");

  for (const element of document.querySelectorAll(AROUND_THE_TEXT)) element.remove();
  // In a FAQ, a question is often the button that shows its answer.
  for (const button of document.querySelectorAll("button[aria-expanded], :is(h2, h3, h4, h5) button"))
    button.outerHTML = `<h6>${button.innerHTML}</h6>`;
  const about = {
    title: (text("main h1") || text("h1") || text("title") || name).slice(0, MAX_TITLE_CHARS),
    url: url ?? parseHttpUrl(attribute("link[rel=canonical]", "href") ?? "")?.href,
    language: attribute("html[lang]", "lang"),
  };
  return { page: { ...about, sections: sectionsOf(mainPartOf(document)) }, links, robots };
}

/** Readability is made for articles, and drops short lists and tables, so it serves only where the page does not say. */
function mainPartOf(document: Element): string {
  const main = document.querySelector("main, [role=main]");
  if (main) return main.innerHTML;
  const body = document.querySelector("body")?.innerHTML ?? "";
  const headings = sectionsOf(body).filter(({ heading }) => heading).length;
  // The answers of a FAQ are often hidden until their question is clicked.
  for (const element of document.querySelectorAll("[hidden], [aria-hidden], [style]"))
    for (const name of ["hidden", "aria-hidden", "style"]) element.removeAttribute(name);
  const article = new Readability(document).parse()?.content ?? "";
  const keepsMostSections = sectionsOf(article).filter(({ heading }) => heading).length >= headings * 0.75;
  return article && keepsMostSections ? article : body;
}

/** A page that was saved again as UTF-8 often still names its first encoding, so the bytes are believed first. */
function decode(bytes: Buffer, charset: string | undefined): string {
  const named = charset ?? /<meta[^<>]{0,200}charset\s?=\s?["']?([\w-]+)/i.exec(bytes.toString("latin1", 0, 4096))?.[1];
  // Browsers read Latin-1 as Windows-1252, which `decodeText` does too.
  const isOther = named && iconv.encodingExists(named) && !/^(?:utf|iso-8859-1$|latin1|us-ascii)/i.test(named);
  const hasByteOrderMark = bytes[0] === 0xff || bytes[0] === 0xfe;
  return isOther && !isUtf8(bytes) && !hasByteOrderMark ? iconv.decode(bytes, named) : decodeText(bytes);
}

/** Unlike a browser, linkedom does not supply the elements that a page may leave out. */
function asWholePage(html: string): string {
  if (!/<body[\s>]/i.test(html)) return `<html><body>${html}</body></html>`;
  return /<html[\s>]/i.test(html) ? html : `<html>${html}</html>`;
}
