// Every mail comes in here, whether a mail server hands it over or it is read from the mailbox.

import { asBuffer, inThread } from "../../base/thread.ts";
import { type Incoming, MAIL } from "../../desk/channels/channel.ts";
import { receive } from "../../desk/channels/inbound.ts";
import type { Desk } from "../../desk/desk.ts";
import { type Reading, readMail } from "./reading/read.ts";
import { mailSettingsIn } from "./settings.ts";

/** The 25 MB of files that the large providers allow, once encoded. */
export const MAX_MAIL_BYTES = 35 * 1024 * 1024;
/** Most mails are smaller, and are read in less time than a thread takes to start. */
const SMALL_MAIL_BYTES = 64 * 1024;

const readInThread = inThread<{ source: Buffer; reading: Reading }, Incoming>("modules/mail/reading/thread.js", {
  keepMs: 10_000,
});

/** Resolves once the mail is stored, and takes it once. With `isCut`, the source is only the start of a larger mail. */
export async function takeMail(desk: Desk, source: Buffer, { isCut = false }: { isCut?: boolean } = {}): Promise<void> {
  await receive(desk, MAIL, await readFor(desk, source, isCut));
}

export async function readFor({ config, mailer }: Desk, source: Buffer, isCut = false): Promise<Incoming> {
  const reading = { ownAddress: mailer?.address, contactForms: mailSettingsIn(config).contact_forms, isCut };
  if (source.length <= SMALL_MAIL_BYTES) return readMail(source, reading);
  const mail = await readInThread({ source, reading });
  return { ...mail, files: mail.files.map((file) => ({ ...file, content: asBuffer(file.content) })) };
}
