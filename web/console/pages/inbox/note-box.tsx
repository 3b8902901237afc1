import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { explainWith } from "../../lib/explain.ts";
import { Icon } from "../../parts/icon.tsx";
import { Complaint } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { useColleagues } from "./assignment.tsx";
import { type BoxProps, insert, onBoxKey, without } from "./box.ts";
import { MAX_CHARS, sendOnce } from "./draft.ts";
import { contains, useOptions } from "./options.tsx";
import { useIncomingFiles } from "./uploads.tsx";

/** An at sign that starts a word, and as much of a name as follows it. */
const MENTION_BEGUN = /(?<![\p{L}\p{N}])@((?:[^\s@][^@\n]{0,59})?)$/u;
const words = t.teamwork.notes;

export function NoteBox(box: BoxProps) {
  const { conversation, draft, edit, field, onTyping } = box;
  const action = useAction(explainWith({ conflict: words.tooMany }));
  const mentions = useMentions(box);
  const [wasGivenFiles, setGivenFiles] = useState(false);
  useIncomingFiles(() => setGivenFiles(true));

  function add() {
    const text = draft.note.trim();
    if (text === "") return;
    setGivenFiles(false);
    action.run(async () => {
      await sendOnce(draft, edit, text, (key) => api("POST", `/conversations/${conversation.id}/notes`, { text }, key));
      // The box stays a note's, so that a second thought does not go to the customer.
      edit(({ note }) => ({ note: without(draft.note, note) }));
      onTyping("viewing");
    });
  }

  return (
    <>
      <Complaint text={action.failure ?? (wasGivenFiles ? words.noFiles : undefined)} />
      <div class="box">
        {mentions.list}
        <textarea
          ref={field}
          aria-label={words.label}
          aria-autocomplete="list"
          {...mentions.field}
          placeholder={words.placeholder}
          rows={2}
          maxLength={MAX_CHARS}
          value={draft.note}
          onInput={({ currentTarget }) => {
            edit(() => ({ note: currentTarget.value }));
            onTyping("noting");
            mentions.follow(currentTarget);
          }}
          onKeyDown={(event) => mentions.onKeyDown(event) || onBoxKey(event, add)}
          onClick={mentions.close}
          onBlur={mentions.close}
        />
        <div class="row">
          <button
            type="button"
            class="button quiet"
            aria-label={words.mention}
            title={words.mention}
            onClick={mentions.begin}
          >
            @
          </button>
          <small>{words.hint}</small>
          <button type="button" class="button end" aria-busy={action.busy} onClick={add}>
            <Icon name="lock" />
            {words.add}
          </button>
        </div>
      </div>
    </>
  );
}

/** Offers the colleagues whose name fits what follows an at sign. */
function useMentions({ edit, field }: BoxProps) {
  const { session } = useDesk();
  const colleagues = useColleagues().data?.items ?? [];
  const [typed, setTyped] = useState<string>();
  const close = () => setTyped(undefined);
  const follow = ({ value, selectionStart }: HTMLTextAreaElement) =>
    setTyped(MENTION_BEGUN.exec(value.slice(0, selectionStart))?.[1]);

  function replaceBeforeCaret(length: number, text: string) {
    const box = field.current;
    if (!box) return;
    box.focus();
    edit(() => ({ note: insert(box, text, box.selectionStart - length) }));
  }

  function begin() {
    const before = field.current?.value.slice(0, field.current.selectionStart) ?? "";
    replaceBeforeCaret(0, /\S$/.test(before) ? " @" : "@");
    setTyped("");
  }

  const options = colleagues.flatMap(({ id, name }) => {
    // After a whole name and a space, Enter starts a new line again.
    const fits = typed !== undefined && contains(name, typed) && !(typed.endsWith(" ") && typed.length > name.length);
    return fits && id !== session.id ? { label: name, pick: () => replaceBeforeCaret(typed.length, `${name} `) } : [];
  });
  const menu = useOptions(words.mention, options, ({ pick }) => {
    pick();
    close();
  });

  function onKeyDown(event: KeyboardEvent): boolean {
    if (options.length === 0 || event.ctrlKey || event.metaKey) return false;
    // The name would otherwise be put wherever the caret has gone.
    if (["Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) close();
    return event.key === "Escape" || menu.onKeyDown(event);
  }
  return { ...menu, onKeyDown, follow, begin, close };
}
