import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";
import type { BoxProps } from "./box.ts";
import { type Draft, hasReply } from "./draft.ts";
import { NoteBox } from "./note-box.tsx";
import { Others } from "./presence.tsx";
import { ReplyBox } from "./reply-box.tsx";
import { useShortcuts } from "./shortcuts.tsx";

export function Composer(box: BoxProps) {
  const { conversation, draft, edit, field } = box;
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
      <Box {...box} />
    </div>
  );
}
