// From an upload to the file that is kept. Its bytes alone say what it is: its name and its Content-Type are only claims.
import { fileTypeFromBuffer } from "file-type";
import { GuichetError } from "../../runtime/index.ts";
import type { NewFile } from "./files.ts";
import { reencode } from "./images.ts";
import { fileName } from "./names.ts";

const IMAGE_TYPES = ["image/jpeg", "image/png", "image/apng", "image/webp", "image/gif"];

export async function fileFrom(upload: Buffer, givenName: string): Promise<NewFile> {
  if (upload.length === 0) throw new GuichetError("bad_input", "the file is empty");
  const { mime = "" } = (await fileTypeFromBuffer(upload)) ?? {};
  if (mime !== "application/pdf" && !IMAGE_TYPES.includes(mime)) throw unsupported(mime);

  const { mediaType, content } = mime === "application/pdf" ? wholePdf(upload) : await reencode(upload);
  return { mediaType, content, name: fileName(givenName, mediaType) };
}

/** A PDF is never parsed here, and is kept as it came: rewriting an invoice would break its signature. */
function wholePdf(content: Buffer) {
  if (!content.includes("%%EOF")) throw new GuichetError("bad_input", "the PDF is damaged or incomplete");
  return { mediaType: "application/pdf" as const, content };
}

function unsupported(mime: string): GuichetError {
  const isHeic = mime.startsWith("image/hei");
  const advice = isHeic
    ? "HEIC photos cannot be read: save it as a JPEG, or send a screenshot of it"
    : "the file is not a JPEG, PNG, WebP or GIF image, nor a PDF";
  return new GuichetError("unsupported_type", advice);
}
