// Only an image's pixels are kept. Encoding them again drops the location, all other metadata and anything appended.
import type { Sharp } from "sharp";
import { serialQueue } from "../../base/queues.ts";
import { GuichetError } from "../../runtime/index.ts";
import { MB } from "./limits.ts";

/** The largest image that every provider of models takes. */
const LONGEST_SIDE = 2000;
const MAX_PNG_BYTES = 3 * MB;

/** A JPEG is shrunk as it is decoded, so it may be as large as a phone's photo. The others may be held whole. */
const MAX_MEGAPIXELS = { jpeg: 52, other: 25 };
const MAX_SECONDS = 10;

/** Decoding can take a few hundred megabytes, so a process does one image at a time. */
const inTurn = serialQueue();

/** Photos become JPEG and drawings PNG, which are the two types that all models read. */
export function reencode(upload: Buffer): Promise<{ mediaType: "image/jpeg" | "image/png"; content: Buffer }> {
  return inTurn(async () => {
    const { default: sharp } = await import("sharp");
    sharp.cache(false);
    // Some phones write JPEGs that decode with a warning. The pixels are counted below, to give a clearer refusal.
    const image = sharp(upload, { failOn: "error", limitInputPixels: false, autoOrient: true });
    const { format, width, height } = await image.metadata().catch(refuseAsBroken);
    const megapixels = format === "jpeg" ? MAX_MEGAPIXELS.jpeg : MAX_MEGAPIXELS.other;
    if (width * height > megapixels * 1e6)
      throw new GuichetError("too_large", `the image is ${width}×${height}; the limit is ${megapixels} megapixels`);

    image.resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true });
    if (format === "png" || format === "gif") {
      const content = await encoded(image.clone().png());
      if (content.length <= MAX_PNG_BYTES) return { mediaType: "image/png", content };
    }
    const content = await encoded(image.flatten({ background: "white" }).jpeg({ quality: 85 }));
    return { mediaType: "image/jpeg", content };
  });
}

function encoded(image: Sharp): Promise<Buffer> {
  return image.timeout({ seconds: MAX_SECONDS }).toBuffer().catch(refuseAsBroken);
}

function refuseAsBroken(cause: unknown): never {
  throw new GuichetError("bad_input", "the image cannot be read: it is damaged or incomplete", { cause });
}
