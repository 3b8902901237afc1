// Where staff write: a reply to the customer, or a note to each other. Each has its own box and keeps its own text.
import { useRef } from "preact/hooks";
import { useDesk } from "../../lib/desk.ts";
import type { Conversation } from "../../lib/types.ts";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import { type Draft, hasReply, useDraft } from "./draft.ts";
import { NoteBox } from "./note-box.tsx";
import { type Activity, Others } from "./presence.tsx";
import { ReplyBox } from "./reply-box.tsx";
import { useShortcuts } from "./shortcuts.tsx";

interface ComposerProps {
  conversation: Conversation;
  /** The last message that has been on the screen. */
  shown: number;
  onTyping(activity: Activity): void;
}

export function Composer({ conversation, shown, onTyping }: ComposerProps) {
  const { session } = useDesk();
  const [draft, edit] = useDraft(session.id, conversation.id, shown);
  const field = useRef<HTMLTextAreaElement>(null);
  const words = t.teamwork.notes;

  function write(mode: Draft["mode"]) {
    edit(() => ({ mode }));
    // By then the other box has been drawn.
    queueMicrotask(() => field.current?.focus());
  }
  useShortcuts({ reply: () => write("reply"), note: () => write("note") });

  const tab = (mode: Draft["mode"], isBegun: boolean) => (
    <button type="button" class="pill" aria-pressed={draft.mode === mode} onClick={() => write(mode)}>
      <Icon name={mode === "reply" ? "message" : "lock"} />
      {words.modes[mode]}
      {isBegun && draft.mode !== mode && <i>{words.unsent}</i>}
    </button>
  );
  const Box = draft.mode === "reply" ? ReplyBox : NoteBox;
  return (
    <div class="composer" data-mode={draft.mode}>
      <header>
        {tab("reply", hasReply(draft))}
        {tab("note", draft.note.trim() !== "")}
        <Others conversation={conversation.id} />
      </header>
      <Box conversation={conversation} draft={draft} edit={edit} field={field} onTyping={onTyping} />
    </div>
  );
}
