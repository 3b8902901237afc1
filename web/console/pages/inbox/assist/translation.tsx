import { useState } from "preact/hooks";
import type { Schemas } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { api } from "../../../lib/api.ts";
import { useDesk } from "../../../lib/desk.ts";
import { Complaint, Warning } from "../../../parts/states.tsx";
import { language, t } from "../../../words/index.ts";
import { Aid, AidText } from "./aid.tsx";

export type Translation = Schemas["Translation"];

export function translate(text: string, to: string): Promise<Translation> {
  return api("POST", "/translations", { text, to });
}

export function TranslationText({ translation }: { translation: Translation }) {
  return (
    <>
      <AidText text={translation.text} />
      <Warning text={translation.has_other_figures ? t.assist.otherFigures : null} />
    </>
  );
}

/** Puts one message into the console's language, if the conversation is in another. */
export function TranslateMessage({ text, from }: { text: string; from: string }) {
  const [translation, setTranslation] = useState<Translation>();
  const action = useAction();
  if (!useDesk().overview.uses_model || from === language || text.trim() === "") return null;
  const toggle = () =>
    action.run(async () => setTranslation(translation ? undefined : await translate(text, language)));
  return (
    <div class="translation" aria-live="polite">
      {translation && (
        <Aid title={t.assist.translated}>
          <TranslationText translation={translation} />
        </Aid>
      )}
      <button type="button" aria-busy={action.busy} onClick={toggle}>
        {translation ? t.assist.hideTranslation : t.assist.translate}
      </button>
      <Complaint text={action.failure} />
    </div>
  );
}
