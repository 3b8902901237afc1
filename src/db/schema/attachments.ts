import type { Dialect } from "../database.ts";

export interface AttachmentTables {
  /** The files of conversations. They are kept here, so that every replica and every backup has them. */
  attachments: {
    id: string;
    conversation_id: string;
    media_type: string;
    name: string | null;
    size: number;
    created_at: number;
    content: Buffer;
  };
}

export function attachmentSchema(dialect: Dialect): string[] {
  return [
    `create table attachments (
      id text primary key, conversation_id text not null, media_type text not null, name text, size bigint not null,
      created_at bigint not null, content ${dialect === "postgres" ? "bytea" : "blob"} not null)`,
    "create index attachments_by_conversation on attachments (conversation_id)",
  ];
}
