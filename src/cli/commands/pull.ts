import { messageOf } from "../../base/errors.ts";
import { downloadModel } from "../../models/meaning/download.ts";
import { hasRuntime, INSTALL_RUNTIME, modelFolder } from "../../models/meaning/files.ts";
import { print, printJson, remark } from "../output.ts";
import { progressLine } from "../progress.ts";
import { setting } from "../settings.ts";

const MEGABYTE = 1_000_000;

export async function run({ json }: { json?: boolean }): Promise<void> {
  const interrupted = new AbortController();
  // Without this, Ctrl-C would leave part of a file behind.
  process.once("SIGINT", () => interrupted.abort());
  const pulled = await pull(interrupted.signal);
  if (!pulled) process.exitCode = 1;
  else if (json) printJson(pulled);
  else print(`The meaning model ${pulled.downloaded ? "is now" : "is already"} in ${pulled.folder}`);
}

/** Undefined if it failed, once it has said why. */
export async function pull(signal?: AbortSignal) {
  const folder = modelFolder(setting("GUICHET_CACHE"));
  const progress = progressLine<{ bytes: number; totalBytes: number }>(
    ({ bytes, totalBytes }) =>
      `Downloading the meaning model: ${Math.floor(bytes / MEGABYTE)} of ${Math.round(totalBytes / MEGABYTE)} MB`,
  );
  try {
    const downloaded = await downloadModel(folder, {
      hub: setting("HF_ENDPOINT"),
      signal,
      onProgress: progress.show,
    }).finally(progress.clear);
    if (!hasRuntime()) remark(`The model needs one more package to run. ${INSTALL_RUNTIME}`);
    return { folder, downloaded };
  } catch (error) {
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "";
    if (!signal?.aborted)
      remark(
        `guichet: the meaning model could not be downloaded: ${messageOf(error)}${cause}. Words alone are used until "guichet pull" succeeds.`,
      );
    return undefined;
  }
}
