import { z } from "zod";
import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Hit, type Source, tidy } from "./source.ts";

const MAX_PAGES = 5;
const MAX_RESPONSE_BYTES = 4 * 1024 * 1024;

const pageSchema = z.object({
  results: z.array(z.unknown()),
  unresponsive_engines: z.array(z.array(z.string())).catch([]),
});
const resultSchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  title: z.string().catch(""),
  content: z.string().catch(""),
});

/** A SearXNG server with its JSON format turned on. Only its snippets are read: no result's page is fetched. */
export function searxng(address: string): Source {
  const base = parseHttpUrl(address);
  if (!base || hasCredentials(base)) {
    throw new GuichetError("bad_input", "a SearXNG server's address must be an http or https URL, with no password");
  }
  return {
    name: base.origin,
    async search(query, limit, signal) {
      const hits = new Map<string, Hit>();
      const warnings = new Set<string>();
      for (let number = 1, known = -1; number <= MAX_PAGES && known < hits.size && hits.size < limit; number++) {
        known = hits.size;
        const page = await fetchPage(base, query, number, signal).catch((error: Error) => {
          if (number === 1) throw error;
          warnings.add(`page ${number} could not be read: ${error.message}`);
        });
        for (const [engine] of page?.unresponsive_engines ?? []) warnings.add(`the engine ${engine} did not answer`);
        for (const hit of page?.results.flatMap(hitOf) ?? []) if (!hits.has(hit.location)) hits.set(hit.location, hit);
      }
      return { hits: [...hits.values()].slice(0, limit), warnings: [...warnings] };
    },
  };
}

async function fetchPage(base: URL, query: string, number: number, signal: AbortSignal) {
  const url = new URL(base);
  url.pathname = url.pathname.replace(/(?:\/search)?\/?$/, "/search");
  for (const [name, value] of Object.entries({ q: query, format: "json", pageno: String(number) })) {
    url.searchParams.set(name, value);
  }
  const response = await fetch(url, { signal, redirect: "manual", headers: { accept: "application/json" } });
  const { ok, status } = response;
  if (!ok) {
    await response.body?.cancel();
    const advice = status === 403 ? ": add json to search.formats in its settings.yml" : "";
    // From `status`, the plan knows whether to try again.
    throw Object.assign(new Error(`it answered ${status}${advice}`), { status });
  }
  const body = await boundedText(response);
  try {
    return pageSchema.parse(JSON.parse(body));
  } catch (cause) {
    throw new Error("its answer is not SearXNG's JSON", { cause });
  }
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) throw new Error(`its answer is over ${MAX_RESPONSE_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function hitOf(result: unknown): Hit[] {
  const { data } = resultSchema.safeParse(result);
  if (!data || !(data.content || data.title)) return [];
  const source = new URL(data.url).hostname.replace(/^www\./, "");
  return [tidy({ title: data.title, text: data.content || data.title, location: data.url, source })];
}
