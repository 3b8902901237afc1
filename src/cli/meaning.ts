import { EMBEDDING_MODEL } from "../app/env.ts";
import { isDownloaded, modelFolder } from "../models/meaning/files.ts";
import { setting } from "./settings.ts";

/** Whether the settings call for the meaning model, and it has not been downloaded. */
export function lacksMeaningModel(): boolean {
  return setting(EMBEDDING_MODEL) === undefined && !isDownloaded(modelFolder(setting("GUICHET_CACHE")));
}
