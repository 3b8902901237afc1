import type { Chat, State } from "../chat.ts";
import type { Phrases } from "../language.ts";

export interface Props {
  chat: Chat;
  t: Phrases;
}

export function isBusy({ outgoing, deciding }: State): boolean {
  return Boolean(outgoing || deciding);
}

/** The model can fail, or come back, in mid-conversation, so the last one to answer is the best guide. */
export function modeOf({ view, settings }: State): "ai" | "guided" {
  return view?.mode ?? settings?.mode ?? "guided";
}

export function timeText(time: string, { locale }: Phrases, format: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleString(locale, format);
}
