import { useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { withQuery } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { date } from "../../lib/format.ts";
import { Icon } from "../../parts/icon.tsx";
import { t, wordFor } from "../../words/index.ts";
import { type BoxProps, insert } from "./box.ts";
import { MAX_CHARS } from "./draft.ts";
import { contains } from "./options.tsx";
import { Picker } from "./picker.tsx";

type Replies = Schemas["SavedReplies"];

const words = t.teamwork.saved;

/** The picker opens from its button, or when a line is begun with a slash. */
export function useSavedReplies({ conversation, edit, field }: BoxProps) {
  /** Where the reply will go, which is over the slash if one was typed. */
  const [from, openAt] = useState<number>();

  function onInput({
    data,
    currentTarget: { value, selectionStart },
  }: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    if (data === "/" && /(^|\n)\/$/.test(value.slice(0, selectionStart))) openAt(selectionStart - 1);
  }

  function put(text: string) {
    const box = field.current;
    if (!box) return;
    if (box.value.length + text.length > MAX_CHARS) throw new RangeError("the reply would be too long");
    edit(() => ({ text: insert(box, text, from) }));
  }

  function close() {
    openAt(undefined);
    field.current?.focus();
  }

  const button = (
    <button
      type="button"
      class="button quiet"
      aria-label={words.title}
      title={words.title}
      onClick={() => openAt(field.current?.selectionStart)}
    >
      <Icon name="book" />
    </button>
  );
  const picker = from !== undefined && <ReplyPicker conversation={conversation.id} onPick={put} onClose={close} />;
  return { button, picker, onInput };
}

interface ReplyPickerProps {
  conversation: string;
  onPick(text: string): void;
  onClose(): void;
}

function ReplyPicker({ conversation, onPick, onClose }: ReplyPickerProps) {
  const [chosen, choose] = useState<{ id: string; among: Replies["orders"] }>();
  const path = withQuery(`/conversations/${conversation}/saved-replies`, { order_id: chosen?.id });
  const loaded = useLoad<Replies>(path, { live: false });
  const orders = chosen?.among ?? (loaded.data?.items.length ? loaded.data.orders : []);

  function optionsOf({ items }: Replies, typed: string) {
    const byName = items.filter(({ name }) => contains(name, typed));
    const byText = items.filter((it) => !byName.includes(it) && contains(it.text, typed));
    return [...byName, ...byText].map(({ name, text, missing }) => ({
      label: name,
      detail: (
        <>
          <small dir="auto">{text}</small>
          {missing.length > 0 && <span class="chip warn">{words.lacks(missing.join(", "))}</span>}
        </>
      ),
      pick: () => onPick(text),
    }));
  }

  return (
    <Picker {...words} loaded={loaded} optionsOf={optionsOf} describe={() => words.tooLong} onClose={onClose}>
      {orders.length > 0 && (
        <label class="field">
          <span>{words.order}</span>
          <select
            value={chosen?.id ?? loaded.data?.order_id ?? ""}
            onChange={({ currentTarget }) => choose({ id: currentTarget.value, among: orders })}
          >
            {orders.map(({ id, status, placed_at: placedAt }) => (
              <option key={id} value={id}>
                {[id, wordFor(t.orderStatuses, status), placedAt && date(placedAt)].filter(Boolean).join(" · ")}
              </option>
            ))}
          </select>
        </label>
      )}
    </Picker>
  );
}
