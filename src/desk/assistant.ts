// What the settings and the modules make of the assistant.

import type { Language } from "../lang/language.ts";
import type { Attachment, CodeTurn, Locale } from "../runtime/index.ts";
import { policyIn } from "../shop/policy.ts";
import { paragraph } from "../shop/tools/kit.ts";
import { runtimeLimits } from "./config.ts";
import type { Desk, DeskSettings } from "./desk.ts";
import { describeOpening, nextOpening } from "./hours.ts";
import type { Interception, Module } from "./module.ts";
import { type Conversation, mayCallModel } from "./shares/model-spend.ts";
import { mayOpenTicket } from "./shares/tickets.ts";

/** `desk` is asked for only during a turn, by when it is built. */
export function assistantOptions(modules: readonly Module[], settings: DeskSettings, desk: () => Desk) {
  const { config, model, fallback, embeddings, reviewer, newId, onError, now = Date.now } = settings;
  const guide = modules.find((module) => module.guide)?.guide;
  const files = config.vision ? modules.find((module) => module.files)?.files : undefined;
  const shopName = config.name && `The shop is ${config.name}.`;
  const staffLanguage =
    config.staff_language &&
    `Write the reason for transfer_to_human in ${config.staff_language === "fr" ? "French" : "English"}, which staff read.`;
  const offered = offeredAmong(modules);
  const instructions = [...offered.map((module) => module.instructions), shopName, staffLanguage, config.instructions];
  return {
    model,
    fallback,
    embeddings,
    languages: modules.flatMap(({ languages = [] }) => languages),
    prompt: config.prompt,
    timeZone: config.hours?.time_zone,
    replyCheck: { off: config.reply_check?.off, minorUnits: config.reply_check?.minor_units, reviewer },
    staffLocale: config.staff_language,
    newId,
    onError,
    clock: { now },
    policy: policyIn(config),
    limits: runtimeLimits(config.limits),
    tools: offered.flatMap(({ tools = [] }) => (typeof tools === "function" ? tools(desk) : tools)),
    hooks: offered.flatMap(({ hooks }) => hooks?.(desk) ?? []),
    instructions: instructions.filter(Boolean).join("\n"),
    guide: guide && ((turn: CodeTurn) => guide(turn, desk())),
    intercept: (turn: CodeTurn, isForModel: boolean) => isIntercepted(turn, desk(), { isForModel }),
    withinBudget: (conversation: Conversation) => mayCallModel(desk(), conversation),
    mayHandOff: (conversation: string, user: string | null) => mayOpenTicket(desk(), conversation, user),
    readAttachment: files && (({ id }: Attachment, conversation: string) => files.read(id, conversation, desk())),
    whenStaffAnswer: (time: number, _locale: Locale, code?: string) =>
      whenStaffAnswer(desk(), time, desk().shop.languages.get(code)),
  };
}

/** The modules that are in use at present. */
export function offeredAmong(modules: readonly Module[]): Module[] {
  return modules.filter(({ isOffered }) => isOffered?.() ?? true);
}

export async function isIntercepted(turn: CodeTurn, desk: Desk, interception: Interception): Promise<boolean> {
  for (const { intercept } of desk.modules) if (await intercept?.(turn, desk, interception)) return true;
  return false;
}

function whenStaffAnswer({ config: { hours }, mailer }: Desk, time: number, language: Language): string | undefined {
  const opening = nextOpening(hours, time);
  if (!hours || opening === undefined) return undefined;
  const { away, awayMail } = language.phrases.desk;
  return paragraph(away(describeOpening(opening, hours, language.code)), mailer && awayMail);
}
