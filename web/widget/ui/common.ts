import type { Chat } from "../chat.ts";
import type { Phrases } from "../language.ts";
import type { State } from "../state.ts";

export interface Props {
  chat: Chat;
  t: Phrases;
}

/** The model can fail, or come back, in mid-conversation, so the last one to answer is the best guide. */
export function modeOf({ view, settings }: State): "ai" | "guided" {
  return view?.mode ?? settings?.mode ?? "guided";
}

export function timeText(time: string, { locale }: Phrases, format: Intl.DateTimeFormatOptions): string {
  return new Date(time).toLocaleString(locale, format);
}

/** The server's decimal has as many digits as its currency does. */
export function moneyText(decimal: string, currency: string, { locale }: Phrases): string {
  const minimumFractionDigits = decimal.split(".")[1]?.length ?? 0;
  return Number(decimal).toLocaleString(locale, { style: "currency", currency, minimumFractionDigits });
}
