// A mail from the mailbox page, written as a mail program would write it, and taken in as any other is.

import MailComposer from "nodemailer/lib/mail-composer";
import { z } from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { emailSchema } from "../../../desk/mail.ts";
import { takeMail } from "../../../modules/mail/intake.ts";
import { GuichetError } from "../../../runtime/index.ts";
import type { Kept, Mailbox } from "./mailbox.ts";

const formSchema = z.object({
  from: emailSchema,
  subject: z.string().trim().max(150).default(""),
  text: z.string().trim().max(8_000),
  photo: z.file().optional().catch(undefined),
  answers: z.string().optional(),
});

export async function writeMail(desk: Desk, mailbox: Mailbox, form: unknown): Promise<void> {
  const { data, error } = formSchema.safeParse(form);
  if (!data) throw new GuichetError("bad_input", z.prettifyError(error));
  const { from, text, photo, answers } = data;
  const answered = mailbox.find(answers);
  if (answers !== undefined && answered?.owner !== from)
    throw new GuichetError("not_found", "that mail is no longer in this mailbox");

  // A form sends an empty file when none is chosen.
  const files = photo?.size ? [{ name: photo.name, mediaType: photo.type, content: await photo.bytes() }] : [];
  const headers = {
    subject: answered ? `Re: ${answered.subject.replace(/^Re: /, "")}` : data.subject,
    messageId: `<${crypto.randomUUID()}@demo.example>`,
    references: answered ? [...answered.references, answered.messageId] : [],
  };
  const composer = new MailComposer({
    ...headers,
    from,
    to: desk.mailer?.address,
    inReplyTo: answered?.messageId,
    text: answered ? `${text}\n\n${quoted(answered)}` : text,
    attachments: files.map(({ name, content }) => ({ filename: name, content: Buffer.from(content) })),
  });
  const source = await composer.compile().build();
  // Before it is taken, so that its answer finds its thread.
  mailbox.keep({ ...headers, owner: from, isFromShop: false, text, files, at: Date.now() });
  await takeMail(desk, source);
}

function quoted({ text }: Kept): string {
  return text.replace(/^/gm, "> ");
}
