// A model that can see is shown the user's images. The history only names them, and their bytes are read for each call.
import { APICallError, type LanguageModelV3Message, UnsupportedFunctionalityError } from "@ai-sdk/provider";
import type { Attachment } from "../journal/events.ts";
import { folded } from "../journal/readings.ts";
import { report, type Scope } from "../scope.ts";
import { within } from "../timing.ts";

/** About what providers count for a photo. */
export const TOKENS_PER_IMAGE = 1_500;

/** The reason of a `model_failed`, after which that model gets no more images in that conversation. */
export const IMAGES_REFUSED = "images_refused";

/** Every provider that takes images takes these. */
const SHOWN_TYPES = ["image/jpeg", "image/png", "image/webp"];
/** Servers do not agree on how to say that a model cannot see: llama.cpp answers 500, and OpenRouter 404. */
const REFUSING_STATUSES = [400, 404, 413, 415, 422, 500];

/** The images that go with each message of a prompt, by its index. */
export type Images = ReadonlyMap<number, readonly Attachment[]>;

export function isImage({ mediaType }: Attachment): boolean {
  return SHOWN_TYPES.includes(mediaType);
}

const modelsThatRefused = folded<string[]>(
  () => [],
  (models, it) => (it.type === "model_failed" && it.reason === IMAGES_REFUSED ? [...models, it.model] : models),
);

export function canSee({ engine, journal }: Scope, model: string): boolean {
  return engine.readAttachment !== undefined && !modelsThatRefused(journal.events).includes(model);
}

export function mayBeAboutImages(error: unknown): boolean {
  if (UnsupportedFunctionalityError.isInstance(error)) return true;
  return APICallError.isInstance(error) && REFUSING_STATUSES.includes(error.statusCode ?? 0);
}

export function withImages(scope: Scope, prompt: LanguageModelV3Message[], images: Images) {
  return Promise.all(
    prompt.map(async (message, index): Promise<LanguageModelV3Message> => {
      if (message.role !== "user") return message;
      const parts = await Promise.all((images.get(index) ?? []).map((image) => partsOf(scope, image)));
      return { ...message, content: [...message.content, ...parts.flat()] };
    }),
  );
}

/** An image that cannot be read is left out, since the model is still told that it was sent. */
async function partsOf(scope: Scope, image: Attachment) {
  const { engine, journal, signal } = scope;
  try {
    const data = await within(engine.limits.toolMs, signal, async () => engine.readAttachment?.(image, journal.id));
    return data ? [{ type: "file" as const, mediaType: image.mediaType, data }] : [];
  } catch (error) {
    report(scope, "readAttachment", error);
    return [];
  }
}
