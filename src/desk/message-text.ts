import type { Attachment } from "../runtime/index.ts";

/** A message where only text can be shown. Without its files' names, one that is only a photo would be blank. */
export function withFileNames({
  text,
  attachments = [],
}: {
  text: string;
  attachments?: readonly Attachment[];
}): string {
  const files = attachments.map(({ name, mediaType }) => `[${name ?? mediaType}]`);
  return [text, ...files].filter(Boolean).join("\n");
}
