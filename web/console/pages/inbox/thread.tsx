// A conversation's messages, what a machine has written for staff after them, and the box to answer in.
import { useRef, useState } from "preact/hooks";
import { useDesk } from "../../lib/desk.ts";
import type { Conversation } from "../../lib/types.ts";
import { AssistantDraft } from "./assist/assistant-draft.tsx";
import { Summary } from "./assist/summary.tsx";
import { Composer } from "./composer.tsx";
import { useDraft } from "./draft.ts";
import { Messages } from "./messages.tsx";
import type { Activity } from "./presence.tsx";

export function Thread({ conversation, onTyping }: { conversation: Conversation; onTyping(activity: Activity): void }) {
  const { session } = useDesk();
  const [lastShown, setLastShown] = useState(0);
  const [draft, edit] = useDraft(session.id, conversation.id, lastShown);
  const field = useRef<HTMLTextAreaElement>(null);

  function use(text: string) {
    edit(() => ({ text, mode: "reply" }));
    // By then the reply box has been drawn.
    queueMicrotask(() => field.current?.focus());
  }
  return (
    <>
      <Messages conversation={conversation} onShown={setLastShown}>
        <Summary conversation={conversation} />
        <AssistantDraft conversation={conversation} text={draft.text} onUse={use} />
      </Messages>
      <Composer conversation={conversation} draft={draft} edit={edit} field={field} onTyping={onTyping} />
    </>
  );
}
