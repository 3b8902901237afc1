import type { Schemas } from "../../../api-types.ts";
import { isProblem, Problem, request, withQuery } from "../../lib/api.ts";
import { eventsIn } from "../../lib/events.ts";
import type { ImportProgress, ImportReport } from "../../lib/types.ts";
import { t } from "../../words/index.ts";

const MAX_MB = 256;
export const FILE_RULES = { maxMb: MAX_MB, tooLarge: t.import.tooLarge(MAX_MB), oneAtATime: t.import.oneAtATime };

/** The options of `guichet import`, as the route names them. `map` is field → header. */
export interface Choices {
  kind?: string;
  decimal?: string;
  date_order?: string;
  currency?: string;
  encoding?: string;
  site?: string;
  assume_paid?: boolean;
  stock_is_current?: boolean;
  map?: Record<string, string>;
}

/** The import's own refusal. */
export class Refusal extends Problem {
  readonly fact: Schemas["ImportFact"] | undefined;

  constructor(problem: Schemas["ImportProblem"]) {
    super(problem);
    this.fact = problem.fact;
  }
}

/** The browser will not read the file again until it is chosen again. */
export class StaleFile extends Error {}

/** `sha256` is that of a preview's report: the server refuses any other file. */
export async function upload(
  file: File,
  { map = {}, ...choices }: Choices & { dry_run: boolean; sha256?: string },
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const path = Object.entries(map).reduce(
    (path, [field, header]) => withQuery(path, { map: `${field}=${header}` }),
    withQuery("/imports", { name: file.name, ...choices }),
  );
  const response = await request("POST", path, file).catch(async (error) => {
    // A request whose file has changed on disk fails just like one that cannot reach the server.
    throw isProblem(error, "offline") && !(await isReadable(file)) ? new StaleFile() : error;
  });
  for await (const { event, data } of eventsIn<"POST /v1/admin/imports">(response)) {
    if (event === "progress") onProgress(data);
    if (event === "report") return data;
    if (event === "problem") throw new Refusal(data);
  }
  throw new Problem({ code: "cut_off", detail: "" });
}

function isReadable(file: File): Promise<boolean> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );
}
