// What helps an agent to write. Whatever it is, it replaces their own text only when they say so.
import { useState } from "preact/hooks";
import type { Answer } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { api } from "../../../lib/api.ts";
import { useDesk } from "../../../lib/desk.ts";
import type { Conversation } from "../../../lib/types.ts";
import { Icon } from "../../../parts/icon.tsx";
import { Complaint } from "../../../parts/states.tsx";
import { language, t } from "../../../words/index.ts";
import { Aid, AidText } from "./aid.tsx";
import { type Translation, TranslationText, translate } from "./translation.tsx";

export interface Writing {
  conversation: Conversation;
  /** What is in the reply box. */
  text: string;
  onUse(text: string): void;
}

type Offer = { suggestion: string | null } | { translation: Translation; original: string };

export function ReplyAids({ conversation, text, onUse }: Writing) {
  const [latest, setOffer] = useState<Offer>();
  // A translation of words that have been changed since must not replace them.
  const offer = latest && "original" in latest && latest.original !== text ? undefined : latest;
  const action = useAction();
  if (!useDesk().overview.uses_model) return null;

  async function suggest() {
    const path = `/conversations/${conversation.id}/suggestion`;
    setOffer({ suggestion: (await api<Answer<"POST /v1/admin/conversations/{id}/suggestion">>("POST", path)).text });
  }
  const translateReply = async () =>
    setOffer({ translation: await translate(text, conversation.language), original: text });
  const mayTranslate = conversation.language !== language && text.trim() !== "";
  const customerLanguage = new Intl.DisplayNames(language, { type: "language" }).of(conversation.language) ?? "";

  return (
    <div class="reply-aids" aria-live="polite">
      {offer ? (
        <Offered offer={offer} hasText={text.trim() !== ""} onUse={onUse} onClose={() => setOffer(undefined)} />
      ) : (
        <div class="row wrapped">
          <button type="button" class="button quiet" aria-busy={action.busy} onClick={() => action.run(suggest)}>
            <Icon name="spark" />
            {t.assist.suggest}
          </button>
          {mayTranslate && (
            <button
              type="button"
              class="button quiet"
              aria-busy={action.busy}
              onClick={() => action.run(translateReply)}
            >
              <Icon name="globe" />
              {t.assist.translateInto(customerLanguage)}
            </button>
          )}
        </div>
      )}
      <Complaint text={action.failure} />
    </div>
  );
}

function Offered({
  offer,
  hasText,
  onUse,
  onClose,
}: {
  offer: Offer;
  hasText: boolean;
  onUse(text: string): void;
  onClose(): void;
}) {
  const isTranslation = "translation" in offer;
  const text = isTranslation ? offer.translation.text : offer.suggestion;
  function use(chosen: string) {
    onUse(chosen);
    onClose();
  }
  const actions = (
    <>
      {text !== null && (
        <button type="button" class="button" onClick={() => use(text)}>
          {hasText ? t.assist.replace : t.assist.use}
        </button>
      )}
      <button type="button" class="button quiet" onClick={onClose}>
        {t.assist.dismiss}
      </button>
    </>
  );
  return (
    <Aid title={isTranslation ? t.assist.translated : t.assist.suggestion} actions={actions}>
      {isTranslation ? (
        <TranslationText translation={offer.translation} />
      ) : (
        <AidText text={text ?? t.assist.noSuggestion} />
      )}
    </Aid>
  );
}
