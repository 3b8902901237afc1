// What the reply's box and the note's have in common.
import type { RefObject } from "preact";
import type { Conversation } from "../../lib/types.ts";
import type { Draft, EditDraft } from "./draft.ts";
import type { Activity } from "./presence.tsx";

export interface BoxProps {
  conversation: Conversation;
  draft: Draft;
  edit: EditDraft;
  field: RefObject<HTMLTextAreaElement | null>;
  onTyping(activity: Activity): void;
}

/** Ctrl + Enter sends, and Escape gives the keyboard back to the shortcuts. */
export function onBoxKey(event: KeyboardEvent & { currentTarget: HTMLElement }, send: () => void): void {
  if (event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
  if (event.key === "Escape") event.currentTarget.blur();
}

/** Puts `text` in place of what stands between `from` and the caret, and returns the field's new value. */
export function insert(field: HTMLTextAreaElement, text: string, from = field.selectionStart): string {
  field.setRangeText(text, from, field.selectionEnd, "end");
  return field.value;
}

/** Whatever was typed while `sent` was on its way stays. */
export function without(sent: string, current: string): string {
  return current.replace(sent, "").trimStart();
}
