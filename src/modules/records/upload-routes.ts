// A file dropped on the console. It is sent again for each try, so nothing is kept and any replica can take the next.
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "@hono/zod-openapi";
import { FORMATS } from "../../import/formats/index.ts";
import { type ImportOptions, type ImportProgress, importFiles } from "../../import/index.ts";
import { isOwn } from "../../import/table/header.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { flag, queryText } from "../../server/fields.ts";
import { problem, problemSchema } from "../../server/problems.ts";
import { adminRoute, answers, eventStream, problems } from "../../server/route.ts";
import { streamWork } from "../../server/stream-work.ts";
import { importQuery, RECORD_KINDS, reportJson, reportSchema } from "./json-routes.ts";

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
      content: eventStream({ progress: progressSchema, report: reportSchema, problem: problemSchema }),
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
    const saved = await save(c.req.raw.body, file.path).catch(async (cause) => {
      await discard();
      throw new GuichetError("bad_input", "the file did not arrive whole, or could not be stored", { cause });
    });
    if (!saved) return discard().then(refusal);

    // The import goes on if the client drops: it is all or nothing either way.
    return streamWork(
      c,
      async (send) => {
        const onProgress = throttled((progress) => send("progress", progress));
        const report = await importFiles(desk.store, [file], { ...optionsOf(asked), site, onProgress }).finally(
          discard,
        );
        send("report", reportJson(report));
      },
      (err) => log.error({ err }, "an import failed"),
    );
  });
}

function isTooLarge(bytes: number): boolean {
  return bytes > MAX_MB * 1024 * 1024;
}

/** Returns false, having stopped, if the body turns out too large. */
async function save(body: AsyncIterable<Uint8Array> | null, path: string): Promise<boolean> {
  let bytes = 0;
  await pipeline(async function* () {
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      if (isTooLarge(bytes)) return;
      yield chunk;
    }
  }, createWriteStream(path));
  return !isTooLarge(bytes);
}

function optionsOf(asked: Omit<z.infer<typeof query>, "name">): ImportOptions {
  const pairs = [asked.map ?? []].flat().map((pair) => pair.split(/=(.+)/s, 2));
  return {
    dryRun: asked.dry_run,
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
