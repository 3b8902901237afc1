import { existsSync, statSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { stemmer } from "@orama/stemmers/english";
import { decodeText } from "../../base/decode.ts";
import { messageOf } from "../../base/errors.ts";
import { WordIndex } from "../../base/word-index.ts";
import { GuichetError } from "../../runtime/index.ts";
import { FUNCTION_WORDS, fold, wordSet } from "../words.ts";
import { READERS } from "./passages.ts";
import { type Found, type Hit, type Source, tidy } from "./source.ts";

const MAX_FILES = 10_000;
const MAX_BYTES = 32 * 1024 * 1024;
/** Words with which people ask for opinions, and which the opinions need not hold. */
const ASKING = wordSet("review reviews opinion opinions think say people customers avis pensent disent clients gens");

/** Documents and reviews in a folder, to any depth. Hidden files and symbolic links are left alone. */
export function folder(root: string): Source {
  if (!existsSync(root) || !statSync(root).isDirectory())
    throw new GuichetError("bad_input", `"${root}" is not a folder`);
  return {
    name: root,
    async search(query, limit, signal) {
      const terms = termsOf(query);
      const { hits, warnings } = await readAll(root, signal);
      const best = rank(hits, terms);
      if (best.missed.length > 0) warnings.push(`no passage has every word; the best lacks: ${best.missed.join(", ")}`);
      if (best.hits.length > limit) warnings.push(`${best.hits.length} passages match; the best ${limit} are scored`);
      return { hits: best.hits.slice(0, limit).map(tidy), warnings };
    },
  };
}

async function readAll(root: string, signal: AbortSignal): Promise<Found> {
  const hits: Hit[] = [];
  const warnings: string[] = [];
  let [files, bytes, unknown] = [0, 0, 0];
  for await (const source of filesIn(root)) {
    signal.throwIfAborted();
    const read = READERS[extname(source).toLowerCase()];
    if (++files > MAX_FILES) throw new Error(`it has over ${MAX_FILES} files`);
    if (!read) {
      unknown++;
      continue;
    }
    try {
      const { size } = await stat(join(root, source));
      if (bytes + size > MAX_BYTES) throw new Error(`only ${MAX_BYTES / 2 ** 20} MiB are read in all`);
      bytes += size;
      const content = decodeText(await readFile(join(root, source)));
      if (content.includes("\0")) throw new Error("it is not text");
      for (const { title, text, place } of read(content)) {
        hits.push({ title, text, source, location: `${source}, ${place}` });
      }
    } catch (error) {
      warnings.push(`${source} was left out: ${messageOf(error)}`.replace(/\s+/g, " "));
    }
  }
  if (unknown > 0) warnings.push(`${unknown} file(s) were left out: only ${Object.keys(READERS).join(" ")} are read`);
  return { hits, warnings };
}

async function* filesIn(root: string, below = ""): AsyncGenerator<string> {
  const entries = await readdir(join(root, below), { withFileTypes: true });
  for (const entry of entries.filter(({ name }) => !name.startsWith(".") && name !== "node_modules")) {
    if (entry.isDirectory()) yield* filesIn(root, join(below, entry.name));
    else if (entry.isFile()) yield join(below, entry.name);
  }
}

function wordsOf(text: string): string[] {
  const words = fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !/^[a-z]$/.test(word) && !FUNCTION_WORDS.en.has(word) && !FUNCTION_WORDS.fr.has(word));
}

/** The query's words, by their stems. */
function termsOf(query: string): Map<string, string> {
  const words = wordsOf(query);
  const subject = words.filter((word) => !ASKING.has(word));
  return new Map((subject.length > 0 ? subject : words).map((word) => [stemmer(word), word]));
}

/**
 * Keeps the passages that have the most of the query's words, provided that is at least half of them. So a search for
 * "blue teapot" drops the passages on a blue mug. `missed` lists the words that the best passage lacks.
 */
function rank(hits: Hit[], terms: Map<string, string>): { hits: Hit[]; missed: string[] } {
  const stems = new Map<string, string>();
  // The index serves one query, so it keeps no other word.
  function termOf(word: string): string | null {
    const stem = stems.get(word) ?? stemmer(word);
    stems.set(word, stem);
    return terms.has(stem) ? stem : null;
  }
  const fieldsOf = ({ title, text, source }: Hit) => [title, text, source].map(wordsOf);
  const index = new WordIndex({ weights: [1, 1, 1], termOf });
  for (const hit of hits) index.add(fieldsOf(hit));

  const matches = index.search([...terms.keys()].map((term) => ({ term })));
  const most = matches.reduce((count, { termCount }) => Math.max(count, termCount), 0);
  const kept = matches.flatMap(({ document, termCount }) => (termCount === most ? (hits[document] ?? []) : []));
  const [best] = kept;
  if (!best || most * 2 < terms.size) return { hits: [], missed: [] };
  const found = new Set(fieldsOf(best).flat().map(termOf));
  return { hits: kept, missed: [...terms].flatMap(([stem, word]) => (found.has(stem) ? [] : word)) };
}
