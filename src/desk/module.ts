// What a feature gives the desk. The kernel loops over a list of these, and knows no feature by name.

import type { DeleteResult, Selectable } from "kysely";
import type { ZodRawShape } from "zod";
import type { Sql } from "../db/database.ts";
import type { Tables } from "../db/schema/index.ts";
import type { Attachment, CodeTurn, Hook, LanguageDefinition, Tool } from "../runtime/index.ts";
import type { Routes } from "../server/context.ts";
import type { ExtensionData } from "../shop/data.ts";
import type { Connector } from "../shop/tasks/connector.ts";
import type { Choice, Intent } from "./buttons.ts";
import type { DeskChannel } from "./channels/channel.ts";
import type { Config } from "./config.ts";
import type { Desk } from "./desk.ts";
import type { Reaction } from "./events/reactions.ts";
import type { JobHandler } from "./job-handler.ts";
import type { Mailer } from "./mail.ts";
import type { PeriodicJob } from "./outbox.ts";

export interface Module {
  name: string;
  /** Those of its feature's settings that the console can change. It reads them with `ownSettings`. */
  editable?: ZodRawShape;
  /** Gets the new settings after a save in the console. It is for what cannot read `desk.config`, such as a connector. */
  onSettings?(config: Config): void;

  /** Offered to the assistant beside the shop's own. Tools that need the desk get it as hooks do. */
  tools?: readonly Tool<ExtensionData>[] | ((desk: () => Desk) => readonly Tool<ExtensionData>[]);
  /** The desk is still being built when this is called, so call `desk` only inside a hook. */
  hooks?(desk: () => Desk): readonly Hook<ExtensionData>[];
  /** Added to the assistant's. */
  instructions?: string;
  /** While this is false, its tools, hooks, instructions, connector and sync are left out. It is asked after each `refresh`. */
  isOffered?(): boolean;
  /** Takes up what another server has changed. It runs before each request and each job, so it must be cheap. */
  refresh?(db: Sql): Promise<void>;
  languages?: readonly LanguageDefinition[];
  /** Connectors are offered each task in the order of their modules. One that needs the desk gets it as hooks do. */
  connector?: Connector | ((desk: () => Desk) => Connector);
  /** Brings the records of the shop's platform into the mirror. */
  sync?(desk: Desk, request: SyncRequest): Promise<void>;
  channel?: DeskChannel;

  /** Answers when no model does, and answers the press of a button. The first module that has one is used. */
  guide?(turn: CodeTurn, desk: Desk, pressed?: Choice): Promise<void>;
  /** What a customer's message asks for, found without a chat model. The first module that has one is used. */
  intentOf?(text: string, languageCode: string, desk: Desk): Promise<Intent>;
  /** Gets each message before the model or the guide does. True says that it has answered in their place. */
  intercept?(turn: CodeTurn, desk: Desk, interception: Interception): Promise<boolean>;
  /** Sends the desk's e-mail. The first module that has one is used. */
  mailer?: Mailer;
  /** Keeps the files that go with messages. The first module that has one is used. */
  files?: FileStore;
  /** Where a reply reaches a customer who has left the chat. */
  replyAddress?(conversation: string, customer: string | null, desk: Desk): Promise<string | undefined>;
  /** Returns a customer's message without what must be neither stored nor shown to a model. */
  redact?(message: { text: string; key?: string }, conversation: string, desk: Desk): Promise<string>;

  /** What follows from an event, in that event's transaction. It runs in every process that writes. */
  on?: Reaction;
  /** By kind. A job whose kind no module has is left for a process that has it. */
  jobs?: Record<string, JobHandler<Desk>>;
  /** By kind. Each round runs on one of the servers. */
  periodic?: Record<string, PeriodicJob<Desk>>;
  /** Runs as a server starts, before it takes requests. */
  start?(desk: Desk): Promise<void> | void;
  /** Runs on every server once it listens, and must end soon after `stopping` aborts. The server waits for that. */
  serve?(desk: Desk, stopping: AbortSignal): Promise<void>;
  /** Only a server loads these, so that commands start without the HTTP stack. */
  routes?(): Promise<Routes>;

  /** Both run in the erasure's transaction. A customer has several ids if a file filed them under their address. */
  erase?: {
    /** With `rewrite`, a SQLite file is then built anew, so nothing needs to be overwritten in it. */
    conversations?(tx: Sql, ids: string[], scrub: { rewrite: boolean }): Promise<unknown>;
    customer?(tx: Sql, ids: string[]): Promise<DeleteResult[]>;
  };
  /** Fields to add to a customer's export, and to each conversation in it. */
  export?: {
    /** `room` is how many bytes of files the export can still hold. A module takes from it what it adds. */
    conversation?(id: string, desk: Desk, room: { bytes: number }): Promise<object>;
    customer?(ids: string[], desk: Desk): Promise<Record<string, unknown[]>>;
  };
  /** A table of the addresses that guests gave. It makes their conversations part of the address's owner's data. */
  guestAddresses?: TableWith<{ conversation_id: string | null; email: string | null }>;

  /** Ends what the module holds open, such as a child process. */
  close?(): Promise<void>;
}

export interface Interception {
  /** False if the guide would answer: the message is the press of a button, or no model is in use. */
  isForModel: boolean;
}

export interface SyncRequest {
  /** `due` does nothing if any process has caught up lately, or is doing so. `all` reads every record again. */
  extent: "due" | "changes" | "all";
  signal?: AbortSignal;
  onProgress?(progress: SyncProgress): void;
  onWarning?(warning: string): void;
}

export type SyncProgress = { kind: string; read: number; total: number | null };

export type Sender = "customer" | "staff";

export interface FileStore {
  /** In the order of `ids`. Throws a `GuichetError` unless `sender` uploaded each to that conversation. */
  describe(ids: readonly string[], conversation: string, sender: Sender, desk: Desk): Promise<Attachment[]>;
  /** Keeps a customer's file. Throws a `GuichetError` if it is of no accepted type, or there is no room for it. */
  add(file: { name: string; content: Buffer }, conversation: string, desk: Desk): Promise<Attachment>;
  read(id: string, conversation: string, desk: Desk): Promise<Uint8Array | undefined>;
}

type TableWith<Columns> = {
  [Name in keyof Tables]: Selectable<Tables[Name]> extends Columns ? Name : never;
}[keyof Tables];
