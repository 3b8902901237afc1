import type { StreamEvent } from "../../../api-types.ts";
import { Problem, request, withQuery } from "../../lib/api.ts";
import type { ImportProgress, ImportReport } from "../../lib/types.ts";

export const MAX_MB = 256;

/** The options of `guichet import`, as the route names them. `map` is field → header. */
export interface Choices {
  kind?: string;
  decimal?: string;
  date_order?: string;
  currency?: string;
  encoding?: string;
  assume_paid?: boolean;
  stock_is_current?: boolean;
  map?: Record<string, string>;
}

export async function upload(
  file: File,
  { map = {}, ...choices }: Choices & { dry_run: boolean },
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const path = Object.entries(map).reduce(
    (path, [field, header]) => withQuery(path, { map: `${field}=${header}` }),
    withQuery("/imports", { name: file.name, ...choices }),
  );
  for await (const { event, data } of eventsOf(await request("POST", path, file))) {
    if (event === "progress") onProgress(data);
    if (event === "report") return data;
    if (event === "problem") throw new Problem(data);
  }
  throw new Problem({ code: "cut_off", detail: "" });
}

/** `EventSource` cannot send a file, so the stream is read by hand. It ends quietly if the connection drops. */
async function* eventsOf(response: Response): AsyncIterable<StreamEvent<"POST /v1/admin/imports">> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const chunk = await reader?.read().catch(() => undefined);
    if (chunk?.value === undefined) return;
    const blocks = (unread + chunk.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, event, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (event && data) yield { event, data: JSON.parse(data) } as StreamEvent<"POST /v1/admin/imports">;
    }
  }
}
