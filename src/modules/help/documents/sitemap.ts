import { gunzipSync } from "node:zlib";
import { DOMParser } from "linkedom";
import { decodeText } from "../../../base/decode.ts";
import { MAX_BYTES, type RawDocument, type ReadDocument } from "./reader.ts";

export function read({ bytes }: RawDocument): ReadDocument {
  const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const xml = isGzipped ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES.sitemap }) : Buffer.from(bytes);
  const document = new DOMParser().parseFromString(decodeText(xml), "text/xml");
  if (!document.querySelector("urlset, sitemapindex")) throw new Error("it is not a sitemap");
  const listed = (selector: string) => [...document.querySelectorAll(selector)].map((it) => it.textContent.trim());
  return { links: listed("url > loc"), sitemaps: listed("sitemap > loc") };
}
