// The names of the server's codes. An extension's own action or channel is shown under its code.
import { language, t, wordFor } from "./index.ts";

export const actionName = (tool: string) => wordFor(t.actions, tool);
export const channelName = (channel: string) => wordFor(t.channels, channel);
export const intentName = (intent: string) => wordFor(t.intents, intent);

function namesOf(type: Intl.DisplayNamesType): (code: string) => string {
  const names = new Intl.DisplayNames(language, { type });
  // guichet.yaml may name a country in full, which is no code.
  return (code) => (/^[a-z]{2,3}$/i.test(code) && names.of(code)) || code;
}

export const countryName = namesOf("region");
export const currencyName = namesOf("currency");
const languageWord = namesOf("language");

export function languageName(code: string): string {
  const name = languageWord(code);
  return name.charAt(0).toUpperCase() + name.slice(1);
}
