// What a message may hold, whether it is the user's or staff's.
import { GuichetError } from "../errors.ts";
import type { Attachment } from "../journal/events.ts";

const MAX_ATTACHMENTS = 10;

export type Content = { text: string; attachments?: Attachment[] };

/** The message as the journal keeps it. Its text may be empty if it has a file. */
export function checkedContent(text: string, files: readonly Attachment[], maxChars: number): Content {
  if (text.trim() === "" && files.length === 0) throw new GuichetError("bad_input", "the message is empty");
  // An emoji is one character, and two units of a string's length.
  const length = text.length > maxChars ? [...text].length : text.length;
  if (length > maxChars)
    throw new GuichetError("too_large", `the message has ${length} characters; the limit is ${maxChars}`);
  if (files.length > MAX_ATTACHMENTS)
    throw new GuichetError("too_large", `the message has ${files.length} files; the limit is ${MAX_ATTACHMENTS}`);
  if (files.some(({ id, mediaType }) => typeof id !== "string" || typeof mediaType !== "string"))
    throw new GuichetError("bad_input", "each attachment needs an id and a mediaType");

  const attachments = files.map(({ id, mediaType, name }) => ({ id, mediaType, name }));
  return attachments.length > 0 ? { text, attachments } : { text };
}

export function hasSameFiles(one: Pick<Content, "attachments">, other: Pick<Content, "attachments">): boolean {
  const idsIn = ({ attachments = [] }: Pick<Content, "attachments">) => JSON.stringify(attachments.map(({ id }) => id));
  return idsIn(one) === idsIn(other);
}
