import type { Dialect } from "../database.ts";

export interface AttachmentTables {
  /** The files of conversations. They are kept here, so that every replica and every backup has them. */
  attachments: {
    id: string;
    conversation_id: string;
    sender: "customer" | "staff";
    /** Whether a message names it. */
    sent: 0 | 1;
    media_type: string;
    name: string;
    size: number;
    created_at: number;
    content: Buffer;
  };
}

export function attachmentSchema(dialect: Dialect): string[] {
  return [
    `create table attachments (
      id text primary key, conversation_id text not null, sender text not null, sent integer not null,
      media_type text not null, name text not null, size bigint not null, created_at bigint not null,
      content ${dialect === "postgres" ? "bytea" : "blob"} not null)`,
    "create index attachments_by_conversation on attachments (conversation_id)",
    "create index attachments_unsent on attachments (created_at) where sent = 0",
  ];
}
