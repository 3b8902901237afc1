// A file's life in the database: uploaded, then sent with a message or swept, and erased with its conversation.
import { randomBytes } from "node:crypto";
import { mapInSteps } from "../../base/steps.ts";
import { HOUR_MS, iso } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import type { FileStore, Sender } from "../../desk/module.ts";
import { GuichetError } from "../../runtime/index.ts";
import { ALLOWANCE, MAX_FILE_BYTES, MB, UNSENT_MS } from "./limits.ts";

export interface NewFile {
  mediaType: string;
  name: string;
  content: Buffer;
}

/** An upload can no longer be named this long before the sweep, which so never takes one from a message under way. */
const SWEEP_MARGIN_MS = HOUR_MS;

export async function addFile(desk: Desk, conversation: string, sender: Sender, { mediaType, name, content }: NewFile) {
  const { database } = desk.store;
  const file = { id: `file_${randomBytes(16).toString("hex")}`, media_type: mediaType, name, size: content.length };

  await database.write([`attachments:${conversation}`], async (tx) => {
    // The row is locked so that an erasure under way either takes this file too, or has left no conversation for it.
    const row = tx.selectFrom("conversations").select("id").where("id", "=", conversation);
    if (!(await (database.dialect === "postgres" ? row.forKeyShare() : row).executeTakeFirst()))
      throw new GuichetError("not_found", `there is no conversation ${conversation}`);

    const earlier = await filesOf(tx, conversation).select("size").where("sender", "=", sender).execute();
    const bytes = earlier.reduce((sum, { size }) => sum + size, file.size);
    if (earlier.length >= ALLOWANCE.files || bytes > ALLOWANCE.bytes) {
      const allowance = `${ALLOWANCE.files} files and ${ALLOWANCE.bytes / MB} MB`;
      throw new GuichetError("conflict", `you can upload at most ${allowance} to one conversation`);
    }
    await tx
      .insertInto("attachments")
      .values({ ...file, conversation_id: conversation, sender, sent: 0, created_at: desk.now(), content })
      .execute();
  });
  return file;
}

/** What staff have uploaded is a draft until they send it, and the customer cannot read it. */
export function findFile(db: Sql, conversation: string, id: string, reader: Sender) {
  const file = filesOf(db, conversation).select(["media_type", "name", "content"]).where("id", "=", id);
  if (reader === "staff") return file.executeTakeFirst();
  return file.where((is) => is("sender", "=", "customer").or("sent", "=", 1)).executeTakeFirst();
}

export const fileStore: FileStore = {
  async describe(ids, conversation, sender, { store, now }) {
    const freshSince = now() - UNSENT_MS + SWEEP_MARGIN_MS;
    const own = await filesOf(store.database.sql, conversation)
      .select(["id", "media_type as mediaType", "name"])
      .where("sender", "=", sender)
      .where((is) => is("sent", "=", 1).or("created_at", ">", freshSince))
      .execute();
    return ids.map((id) => {
      const file = own.find((it) => it.id === id);
      if (file) return file;
      throw new GuichetError("bad_input", `${id} is not a file that you uploaded to this conversation, or it expired`);
    });
  },
  async add({ name, content }, conversation, desk) {
    if (content.length > MAX_FILE_BYTES)
      throw new GuichetError("too_large", `${name} is over ${MAX_FILE_BYTES / MB} MB`);
    // Only a server reads images, and every command loads this file.
    const { fileFrom } = await import("./content.ts");
    const file = await addFile(desk, conversation, "customer", await fileFrom(content, name));
    return { id: file.id, mediaType: file.media_type, name: file.name };
  },
  read: async (id, conversation, { store }) =>
    (await findFile(store.database.sql, conversation, id, "customer"))?.content,
};

export const markSent: Reaction = async (cause, tx) => {
  if (cause.type !== "journal" || !("attachments" in cause.event)) return;
  const ids = cause.event.attachments?.map(({ id }) => id) ?? [];
  if (ids.length === 0) return;
  await tx
    .updateTable("attachments")
    .set({ sent: 1 })
    .where("conversation_id", "=", cause.conversation)
    .where("id", "in", ids)
    .execute();
};

export async function sweepUnsent({ store, now }: Desk): Promise<void> {
  await store.database.write([], (tx) =>
    tx
      .deleteFrom("attachments")
      .where("sent", "=", 0)
      .where("created_at", "<", now() - UNSENT_MS)
      .execute(),
  );
}

export function eraseFiles(tx: Sql, conversations: string[]) {
  return tx.deleteFrom("attachments").where("conversation_id", "in", conversations).execute();
}

/** A file that the export has no room for is listed with the path from which staff download it. */
export async function exportFiles(conversation: string, { store }: Desk, room: { bytes: number }) {
  const db = store.database.sql;
  const files = await filesOf(db, conversation)
    .select(["id", "sender", "media_type", "name", "size", "created_at"])
    .orderBy("created_at")
    .orderBy("id")
    .execute();

  const attachments = await mapInSteps(files, async ({ created_at, ...file }) => {
    const included = file.size <= room.bytes ? await findFile(db, conversation, file.id, "staff") : undefined;
    if (included) room.bytes -= file.size;
    return {
      ...file,
      uploaded_at: iso(created_at),
      path: `/v1/admin/conversations/${conversation}/attachments/${file.id}`,
      base64: included?.content.toString("base64") ?? null,
    };
  });
  return { attachments };
}

function filesOf(db: Sql, conversation: string) {
  return db.selectFrom("attachments").where("conversation_id", "=", conversation);
}
