// The images and PDFs that customers and staff send with their messages.
import { HOUR_MS } from "../../base/time.ts";
import { featureOf } from "../../desk/feature.ts";
import { eraseFiles, exportFiles, fileStore, markSent, sweepUnsent } from "./files.ts";

export const attachments = featureOf({
  name: "attachments",
  files: fileStore,
  on: markSent,
  periodic: { attachment_sweep: { everyMs: HOUR_MS, run: sweepUnsent } },
  routes: async () => (await import("./routes.ts")).routes,
  erase: { conversations: eraseFiles },
  export: { conversation: exportFiles },
});
