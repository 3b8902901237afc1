// A file dropped on the console. It is sent again for each try, so nothing is kept and any replica can take the next.
import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "@hono/zod-openapi";
import { codeOf } from "../../base/errors.ts";
import { FORMATS } from "../../import/formats/index.ts";
import { type ImportOptions, type ImportProgress, importFiles } from "../../import/index.ts";
import { ImportError } from "../../import/messages/index.ts";
import { isOwn } from "../../import/table/header.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { flag, queryText } from "../../server/fields.ts";
import { problem } from "../../server/problems.ts";
import { adminRoute, answers, eventStream, problems } from "../../server/route.ts";
import { streamWork } from "../../server/stream-work.ts";
import { importQuery } from "./json-routes.ts";
import { importProblemSchema, RECORD_KINDS, reportJson, reportSchema, throwWithFact } from "./report.ts";

const MAX_MB = 256;
const PROGRESS_EVERY_MS = 150;

const mapping = z.string().regex(/^\w+=.+$/s, "it must be FIELD=HEADER");

const query = importQuery.extend({
  name: queryText.default("the file").describe("For messages"),
  kind: z.enum(RECORD_KINDS).optional(),
  map: z.union([mapping, z.array(mapping)]).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  date_order: z.enum(["dmy", "mdy"]).optional(),
  encoding: z.string().max(40).optional(),
  assume_paid: flag.optional(),
  sha256: z.hash("sha256").optional().describe("That of a dry run's report. Any other file is refused"),
});

const progressSchema: z.ZodType<ImportProgress> = z
  .object({ file: z.string(), step: z.enum(["checking", "importing"]), records: z.int(), total: z.int().optional() })
  .openapi("ImportProgress");

const upload = adminRoute("POST /imports", {
  summary: `Import a file of up to ${MAX_MB} MB, with the options of guichet import`,
  request: {
    query,
    body: { content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } },
  },
  responses: {
    200: {
      description: "`progress` events, then `report` or `problem`",
      content: eventStream({ progress: progressSchema, report: reportSchema, problem: importProblemSchema }),
    },
    ...problems,
  },
});

const fields = adminRoute("GET /imports/fields", {
  summary: "The fields that `map` can name",
  responses: answers(z.record(z.string(), z.array(z.string())), "By kind of record"),
});

export function importRoutes(routes: AdminRouter, { desk, log }: ServerContext): void {
  routes.openapi(fields, (c) => {
    const namesOf = (kind: string) =>
      FORMATS.filter((format) => isOwn(format) && format.holds === kind).flatMap(({ columns }) => Object.keys(columns));
    return c.json(Object.fromEntries(RECORD_KINDS.map((kind) => [kind, [...new Set(namesOf(kind))]])), 200);
  });

  routes.openapi(upload, async (c) => {
    // The rest of the body is never read, so the connection cannot serve another request.
    const refusal = () =>
      problem(413, "too_large", `the file is over ${MAX_MB} MB: use guichet import`, { connection: "close" });
    if (isTooLarge(Number(c.req.header("content-length")))) return refusal();

    const { name, site = desk.config.origins[0], ...asked } = c.req.valid("query");
    const folder = await mkdtemp(join(tmpdir(), "guichet-upload-"));
    const discard = () => rm(folder, { recursive: true, force: true });
    const file = { path: join(folder, "upload"), name };
    const sha256 = await save(c.req.raw.body, file.path).catch(async (cause) => {
      await discard();
      if (/^(ENOSPC|EDQUOT|EFBIG)$/.test(codeOf(cause)))
        throw new GuichetError("disk_full", "the server's temporary folder has no room for the file", { cause });
      throw new GuichetError("bad_input", "the file did not arrive whole, or could not be stored", { cause });
    });
    if (!sha256) return discard().then(refusal);

    const run = async (onProgress: ImportOptions["onProgress"]) => {
      const isAnotherFile = asked.sha256 !== undefined && asked.sha256.toLowerCase() !== sha256;
      if (isAnotherFile) throw new ImportError("conflict", { code: "file_changed", place: { file: name } });
      return importFiles(desk.store, [file], { ...optionsOf(asked), site, onProgress });
    };
    // The import goes on if the client drops: it is all or nothing either way.
    return streamWork(
      c,
      async (send) => {
        const onProgress = throttled((progress) => send("progress", progress));
        const report = await run(onProgress).catch(throwWithFact).finally(discard);
        send("report", { ...reportJson(report), sha256 });
      },
      (err) => log.error({ err }, "an import failed"),
    );
  });
}

function isTooLarge(bytes: number): boolean {
  return bytes > MAX_MB * 1024 * 1024;
}

/** Returns its SHA-256. Returns nothing, having stopped, if the body turns out too large. */
async function save(body: AsyncIterable<Uint8Array> | null, path: string): Promise<string | undefined> {
  const hash = createHash("sha256");
  let bytes = 0;
  await pipeline(async function* () {
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (isTooLarge(bytes)) return;
      hash.update(chunk);
      yield chunk;
    }
  }, createWriteStream(path));
  return isTooLarge(bytes) ? undefined : hash.digest("hex");
}

function optionsOf(asked: Omit<z.infer<typeof query>, "name">): ImportOptions {
  const pairs = [asked.map ?? []].flat().map((pair) => pair.split(/=(.+)/s, 2));
  return {
    dryRun: asked.dry_run,
    withSamples: asked.dry_run,
    kind: asked.kind,
    map: Object.fromEntries(pairs),
    decimal: asked.decimal && (asked.decimal === "comma" ? "," : "."),
    dateOrder: asked.date_order,
    currency: asked.currency,
    encoding: asked.encoding,
    stockIsCurrent: asked.stock_is_current,
    assumePaid: asked.assume_paid,
  };
}

function throttled(show: (progress: ImportProgress) => void): (progress: ImportProgress) => void {
  let shownAt = Number.NEGATIVE_INFINITY;
  return (progress) => {
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    show(progress);
  };
}
