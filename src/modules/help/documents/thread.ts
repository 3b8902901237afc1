// The thread that reads documents. It answers each with what it holds, or with the reason why it cannot be read.
import { parentPort } from "node:worker_threads";
import { messageOf } from "../../../base/errors.ts";
import type { RawDocument, ReadDocument } from "./reader.ts";

/** As much as a Markdown page may hold. */
const MAX_TEXT_CHARS = 200_000;

const READERS = {
  html: () => import("./html.ts"),
  pdf: () => import("./pdf.ts"),
  sitemap: () => import("./sitemap.ts"),
};

parentPort?.on("message", async (document: RawDocument) => {
  parentPort?.postMessage(await read(document).catch(messageOf));
});

async function read(document: RawDocument): Promise<ReadDocument> {
  const result = await (await READERS[document.format]()).read(document);
  const length = result.page?.sections.reduce((sum, { text }) => sum + text.length, 0) ?? 0;
  if (length > MAX_TEXT_CHARS) throw new Error(`its text is over ${MAX_TEXT_CHARS} characters`);
  return length > 0 ? result : { ...result, page: undefined };
}
