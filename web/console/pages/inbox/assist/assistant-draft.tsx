// In draft mode, what the assistant would have answered.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer, Schemas } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { api } from "../../../lib/api.ts";
import { useLoad } from "../../../lib/data.ts";
import type { Conversation } from "../../../lib/types.ts";
import { Complaint } from "../../../parts/states.tsx";
import { toast } from "../../../parts/toasts.tsx";
import { t } from "../../../words/index.ts";
import { Aid, AidText } from "./aid.tsx";
import type { Writing } from "./reply-aids.tsx";
import { TranslateMessage } from "./translation.tsx";

type Draft = Schemas["ReplyDraft"];

/** A draft that is finished adds nothing to the journal, so no live update tells of it. */
const POLL_MS = 1000;

export function AssistantDraft({ conversation, text, onUse }: Writing) {
  const { data, reload } = useLoad<Answer<"GET /v1/admin/conversations/{id}/draft">>(
    `/conversations/${conversation.id}/draft`,
  );
  const [putAway, putDraftAway] = useState<number>();
  const draft = data?.draft;
  const isWriting = draft?.is_ready === false;
  useEffect(() => {
    const timer = isWriting ? setInterval(reload, POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWriting]);

  if (!draft || draft.id === putAway || draft.text === text) return null;
  if (isWriting) return <Aid title={t.drafts.writing} />;
  const dismiss = (
    <button type="button" class="button quiet" onClick={() => putDraftAway(draft.id)}>
      {t.assist.dismiss}
    </button>
  );
  if (draft.recap !== null) return <Recap conversation={conversation} draft={draft} dismiss={dismiss} />;

  function use(drafted: string) {
    onUse(drafted);
    putDraftAway(draft?.id);
  }
  const { text: drafted, hand_off_reason: reason } = draft;
  const actions = (
    <>
      {drafted !== null && (
        <button type="button" class="button" onClick={() => use(drafted)}>
          {text.trim() === "" ? t.assist.use : t.assist.replace}
        </button>
      )}
      {dismiss}
    </>
  );
  return (
    <Aid title={t.drafts.title} actions={actions}>
      <AidText text={drafted ?? (reason === null ? t.drafts.none : t.drafts.wouldHandOff(reason))} />
      <TranslateMessage key={drafted} text={drafted ?? ""} from={conversation.language} />
    </Aid>
  );
}

function Recap({
  conversation,
  draft,
  dismiss,
}: {
  conversation: Conversation;
  draft: Draft;
  dismiss: ComponentChildren;
}) {
  const action = useAction();
  const send = () =>
    api("POST", `/conversations/${conversation.id}/draft/recap`, { draft_id: draft.id }).then(() =>
      toast(t.drafts.recapSent),
    );
  const actions = (
    <>
      <button type="button" class="button" aria-busy={action.busy} onClick={() => action.run(send)}>
        {t.drafts.sendRecap}
      </button>
      {dismiss}
    </>
  );
  return (
    <Aid title={t.drafts.proposes} actions={actions}>
      <AidText text={draft.recap ?? ""} />
      <TranslateMessage key={draft.recap} text={draft.recap ?? ""} from={conversation.language} />
      <small>
        {t.drafts.recapHint} {draft.needs_approval && t.drafts.needsApproval}
      </small>
      <Complaint text={action.failure} />
    </Aid>
  );
}
