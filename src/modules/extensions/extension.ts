// An extension: a shop's own module, through an interface that is small enough to keep for good.

import { types } from "node:util";
import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import type { ShopEvent } from "../../desk/events/data.ts";
import { EVENT_TYPES, type EventType } from "../../desk/events/shop-events.ts";
import { languageFrom } from "../../lang/definition.ts";
import type { Platform } from "../../platform/platform.ts";
import { GuichetError, type Hook, type Json, type LanguageDefinition, type Tool } from "../../runtime/index.ts";
import type { ExtensionData } from "../../shop/data.ts";
import type { Connector } from "../../shop/tasks/connector.ts";
import type { Channel } from "./channel.ts";
import { OPTIONAL_METHODS } from "./platform.ts";

export interface Extension {
  name: string;
  /** Reads and actions, offered to the assistant beside the shop's own. */
  tools?: readonly Tool<ExtensionData>[];
  /** They see every tool call, the shop's own included, and may refuse it. */
  hooks?: readonly Hook<ExtensionData>[];
  /** Added to the assistant's. */
  instructions?: string;
  /** Languages for customers beside those that Guichet ships, or other wording for one of those. */
  languages?: readonly LanguageDefinition[];
  connector?: Connector;
  /** The system that the shop runs on. Guichet mirrors its records, and makes its changes there. */
  platform?: Platform;
  /** Another way for customers to write, with the same promises as e-mail. */
  channel?: Channel;
  /**
   * By the type of event, as webhooks name them. A reaction is queued in the event's own transaction and run by a server
   * afterwards, so it may call other services and cannot hold up a refund. It is retried if it throws, so it may run twice.
   */
  on?: { [Type in EventType]?: (event: ShopEvent, context: { data: ExtensionData }) => unknown };
  /** For `guichet check`, which explores a scratch shop. */
  check?: {
    /** Stores what your tools need for that shop's customers. */
    seed?(data: ExtensionData, customerIds: readonly string[]): unknown;
    /** Values worth trying, by the name of the argument. */
    values?: Record<string, readonly Json[]>;
  };
}

const aFunction = z.custom((value) => typeof value === "function", "expected a function");
const aPathName = z.string().regex(/^[a-z][a-z\d_-]{0,39}$/, "expected up to 40 lower-case letters, digits, _ or -");
const aTool = z.custom(
  (value) => ["read", "action"].includes(Object(value).kind) && "parameters" in Object(value),
  "expected a tool from defineRead or defineAction",
);
const aHook = z.custom(
  (value) => [Object(value).before, Object(value).after].some((it) => typeof it === "function"),
  "expected { before } or { after }",
);
const aFeed = z.object({ list: aFunction, read: aFunction });
const aLanguage = z.custom<LanguageDefinition>().superRefine((definition, context) => {
  try {
    languageFrom(definition);
  } catch (error) {
    context.addIssue(messageOf(error));
  }
});

const extensionSchema = z.strictObject({
  name: z.string().regex(/^\P{Cc}{1,60}$/u, "expected 1 to 60 characters, on one line"),
  tools: z.array(aTool).optional(),
  hooks: z.array(aHook).optional(),
  instructions: z.string().max(4000).optional(),
  languages: z.array(aLanguage).optional(),
  connector: z
    .object({
      name: aPathName,
      plan: aFunction.refine((plan) => !types.isAsyncFunction(plan), "it must not be async"),
      attempt: aFunction,
      webhook: aFunction.optional(),
    })
    .optional(),
  platform: z
    .object({
      name: aPathName,
      title: z.string().min(1).max(60).optional(),
      shop: aFunction,
      products: aFeed,
      customers: aFeed,
      orders: aFeed.extend({ search: aFunction.optional() }),
      ...Object.fromEntries(OPTIONAL_METHODS.map((method) => [method, aFunction.optional()])),
    })
    .optional(),
  channel: z
    .object({ name: aPathName, webhook: aFunction, send: aFunction, customerAt: aFunction.optional() })
    .optional(),
  on: z.strictObject(Object.fromEntries(EVENT_TYPES.map((type) => [type, aFunction.optional()]))).optional(),
  check: z
    .strictObject({ seed: aFunction.optional(), values: z.record(z.string(), z.array(z.json())).optional() })
    .optional(),
});

/** Returns the extension as it is. What could only fail later, in front of a customer, fails here. */
export function defineExtension(extension: Extension): Extension {
  const [issue] = extensionSchema.safeParse(extension).error?.issues ?? [];
  if (!issue) return extension;
  const where = issue.path.length > 0 ? `the extension's ${issue.path.join(".")}` : "the extension";
  throw new GuichetError("bad_definition", `${where} is not valid: ${issue.message}`);
}
