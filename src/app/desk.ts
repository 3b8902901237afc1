// `guichet/desk`: what an extension is written with, and the desk for a program that starts it itself.
import type { DeskOptions, RunningDesk } from "./start.ts";

export type { ShopEvent } from "../desk/events/data.ts";
export type { Channel, ChannelMessage, ChannelReply } from "../modules/extensions/channel.ts";
export { defineExtension, type Extension } from "../modules/extensions/extension.ts";
export { PlatformError } from "../platform/error.ts";
export type { Feed, Platform } from "../platform/platform.ts";
export type { PlatformCustomer, PlatformOrder, PlatformProduct } from "../platform/records.ts";
export type { ExtensionData } from "../shop/data.ts";
export { decimalsOf } from "../shop/money.ts";
export type { Attempt, Connector, ConnectorTask, NewTask, TaskReport, TaskUpdate } from "../shop/tasks/connector.ts";
export type { DeskOptions, RunningDesk };

/** Does what `guichet serve` does, in your process: it serves the API, the widget and the console, and runs the jobs. */
export async function startDesk(options: DeskOptions): Promise<RunningDesk> {
  // Every extension imports this file, and most commands need no server.
  return (await import("./start.ts")).start(options);
}
