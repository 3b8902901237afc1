import type { Language, Phrases } from "../lang/language.ts";
import { STAFF_PHRASES, type StaffPhrases } from "../lang/staff.ts";
import type { Session } from "./scope.ts";

export function languageOf({ journal, engine }: Session): Language {
  return engine.languages.get(journal.header.language);
}

export function phrasesOf(session: Session): Phrases["runtime"] {
  return languageOf(session).phrases.runtime;
}

export function staffPhrasesOf({ journal, engine }: Session): StaffPhrases {
  return STAFF_PHRASES[engine.staffLocale ?? journal.header.locale];
}

export function say({ journal }: Session, text: string, proposal?: string): void {
  journal.add({ type: "said", by: "code", kind: "text", text, proposal });
}
