// What a search of the help pages returns. Guided mode quotes it, and the chat shows it beneath the model's replies.
import { z } from "zod";
import type { Message } from "../runtime/index.ts";
import type { Desk } from "./desk.ts";

export const HELP_TOOL = "search_help";

export const sourceSchema = z.object({ source: z.string(), url: z.string().optional(), text: z.string() });
export const helpOutputSchema = z.object({ passages: z.array(sourceSchema) });
export type Source = z.output<typeof sourceSchema>;

export function hasHelp({ shop }: Desk): boolean {
  return shop.agents[0].tools.has(HELP_TOOL);
}

export function sourcesOf({ extra }: Message): Source[] {
  return z.object({ sources: z.array(sourceSchema) }).safeParse(extra).data?.sources ?? [];
}

/** The passages in results of the help search, each once. The first is the best of the first search. */
export function sourcesFrom(outputs: readonly unknown[]): Source[] {
  const sources = outputs.flatMap((output) => helpOutputSchema.safeParse(output).data?.passages ?? []);
  return [...new Map(sources.map((it) => [it.text, it])).values()];
}
