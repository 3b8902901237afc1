// What a search of the help pages returns. Guided mode quotes it, and the chat shows it beneath the model's replies.
import { z } from "zod";
import type { JournalEvent, Message } from "../runtime/index.ts";
import type { Desk } from "./desk.ts";

export const HELP_TOOL = "search_help";

export const sourceSchema = z.object({ source: z.string(), url: z.string().optional(), text: z.string() });
export const helpOutputSchema = z.object({ passages: z.array(sourceSchema) });
export type Source = z.output<typeof sourceSchema>;

export function hasHelp({ shop }: Desk): boolean {
  return shop.agents[0].tools.has(HELP_TOOL);
}

/** A source is what the help search returned, and never what the model says it read. */
export function withSources(messages: Message[], events: readonly JournalEvent[]): Message[] {
  return messages.map((message) => {
    const sources = message.by === "model" ? sourcesBefore(events, message.id) : [];
    return sources.length > 0 ? { ...message, extra: { sources } } : message;
  });
}

export function sourcesOf({ extra }: Message): Source[] {
  return z.object({ sources: z.array(sourceSchema) }).safeParse(extra).data?.sources ?? [];
}

/** The passages that the model was given in the turn of the message at `position`. */
function sourcesBefore(events: readonly JournalEvent[], position: number): Source[] {
  const before = events.slice(0, position);
  const sources = before.slice(before.findLastIndex((event) => event.type === "message")).flatMap((event) => {
    if (event.type !== "called" || event.tool !== HELP_TOOL || event.outcome.status !== "ok") return [];
    return helpOutputSchema.safeParse(event.outcome.output).data?.passages ?? [];
  });
  return [...new Map(sources.map((it) => [it.text, it])).values()];
}
