// The mail of the demo's customers, who have no mailboxes. It is kept in memory, and the oldest makes room.

import type { Mail } from "../../../desk/mail.ts";

const MAX_MAILS = 200;
const MAX_FILE_BYTES = 50 * 1024 * 1024;

export interface Letter extends Pick<Mail, "subject" | "text" | "html"> {
  /** The address whose mailbox holds it. */
  owner: string;
  isFromShop: boolean;
  messageId: string;
  /** The Message-IDs of the mails before it in its thread. */
  references: string[];
  files: NonNullable<Mail["files"]>;
  at: number;
}

export interface Kept extends Letter {
  id: string;
  /** The id of its thread's first mail. */
  thread: string;
}

export class Mailbox {
  readonly #mails: Kept[] = [];

  /** The oldest first. */
  get mails(): readonly Kept[] {
    return this.#mails;
  }

  find(id: string | undefined): Kept | undefined {
    return this.#mails.find((mail) => mail.id === id);
  }

  keep(letter: Letter): void {
    const id = crypto.randomUUID();
    const earlier = this.#mails.find(
      ({ owner, messageId }) => owner === letter.owner && letter.references.includes(messageId),
    );
    this.#mails.push({ ...letter, id, thread: earlier?.thread ?? id });
    while (this.#mails.length > MAX_MAILS || this.#fileBytes() > MAX_FILE_BYTES) this.#mails.shift();
  }

  #fileBytes(): number {
    return this.#mails.flatMap(({ files }) => files).reduce((sum, { content }) => sum + content.length, 0);
  }
}
