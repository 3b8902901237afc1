import { EMBEDDING_MODEL, embeddingSetting } from "../../app/env.ts";
import { Meaning } from "../../base/meaning.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { hasRuntime, INSTALL_RUNTIME, RUNTIME_PACKAGE } from "../../models/meaning/files.ts";
import { lacksMeaningModel } from "../meaning.ts";
import { setting } from "../settings.ts";

const BY_WORDS = "so guided mode, the searches and the reply check go by words alone";

export async function checkMeaning(): Promise<Check> {
  const name = setting(EMBEDDING_MODEL);
  if (name === "none") return ok(`switched off, ${BY_WORDS}`);
  if (lacksMeaningModel()) return warning(`the meaning model is not downloaded, ${BY_WORDS}`, "Run: guichet pull");
  if (name === undefined && !hasRuntime())
    return warning(`${RUNTIME_PACKAGE} is not installed, ${BY_WORDS}`, INSTALL_RUNTIME);

  let model: ReturnType<typeof embeddingSetting>;
  try {
    model = embeddingSetting(setting);
    const meaning = new Meaning(model, (error) => {
      throw error;
    });
    await meaning.vectorsOf(["Where is my order?"]);
    return ok(name ?? "the meaning model, on this machine");
  } catch (error) {
    return failed(
      error,
      name ? `Check ${EMBEDDING_MODEL}, with its _URL and _KEY.` : "Run guichet pull, which replaces a damaged file.",
    );
  } finally {
    model?.close?.();
  }
}
