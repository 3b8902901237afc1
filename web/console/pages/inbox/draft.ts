// What is being written in a conversation. The browser keeps it for each account, through a reload and in every tab.

import { useLayoutEffect, useState } from "preact/hooks";
import { newKey } from "../../lib/keys.ts";
import { storedValues } from "../../lib/storage.ts";
import type { Attachment } from "../../lib/types.ts";

export const MAX_CHARS = 8000;

const PREFIX = "guichet.console.draft ";
const DAY_MS = 86_400_000;
const KEPT_MS = 7 * DAY_MS;
/** The server deletes a file that has not been sent by then. */
const FILES_KEPT_MS = DAY_MS;

export interface DraftFile {
  key: string;
  name: string;
  /** Absent while it is on its way. */
  uploaded?: Attachment;
}

export interface Draft {
  mode: "reply" | "note";
  text: string;
  files: DraftFile[];
  /** The last message that had been on the screen when the reply was begun, or that was marked as read since. */
  seen: number;
  note: string;
  /** Why files that were last added are not among `files`. */
  refusals: string[];
  /** The last try at each, until the server answers it. */
  tries: Partial<Record<Draft["mode"], { content: string; key: string }>>;
}

export type EditDraft = (change: (current: Draft) => Partial<Draft>) => void;

const EMPTY: Draft = { mode: "reply", text: "", files: [], seen: 0, note: "", refusals: [], tries: {} };

const storage = storedValues<Draft & { savedAt: number }>(PREFIX);
/** These are all there is in a browser that refuses storage. */
const drafts = new Map<string, Draft>();
/** An upload may end after its composer has gone, and must then reach the one that has taken its place. */
const shown = new Map<string, (draft: Draft) => void>();

/** `lastShown` is the last message that has been on the screen. */
export function useDraft(account: string, conversation: string, lastShown: number): [Draft, EditDraft] {
  const place = placeOf(account, conversation);
  const [draft, show] = useState(() => draftAt(place));
  useLayoutEffect(() => {
    shown.set(place, show);
    return () => void (shown.get(place) === show && shown.delete(place));
  }, [place]);

  const edit: EditDraft = (change) => {
    const current = draftAt(place);
    // Someone who is writing looks at their own words, so what arrives meanwhile does not count as seen.
    const seen = hasReply(current) ? current.seen : lastShown;
    const next = { ...current, seen, ...change(current) };
    take(place, next);
    store(place, next);
  };
  return [draft, edit];
}

export function hasReply({ text, files }: Draft): boolean {
  return text.trim() !== "" || files.length > 0;
}

/** Gives `send` an idempotency key. The same content goes again under the same key, and so arrives once. */
export async function sendOnce(
  { mode, tries }: Draft,
  edit: EditDraft,
  content: string,
  send: (key: string) => Promise<unknown>,
): Promise<void> {
  const earlier = tries[mode];
  const key = earlier?.content === content ? earlier.key : newKey();
  edit((current) => ({ tries: { ...current.tries, [mode]: { content, key } } }));
  await send(key);
  edit((current) => ({ tries: { ...current.tries, [mode]: undefined } }));
}

export function forgetDraft(account: string, conversation: string): void {
  drafts.delete(placeOf(account, conversation));
  store(placeOf(account, conversation), EMPTY);
}

/** For signing out. A session that merely ends keeps them, since that may happen in mid-sentence. */
export function forgetDrafts(account: string): void {
  drafts.clear();
  for (const place of storage.ids()) if (place.startsWith(placeOf(account, ""))) store(place, EMPTY);
}

function placeOf(account: string, conversation: string): string {
  return `${account} ${conversation}`;
}

function draftAt(place: string): Draft {
  return drafts.get(place) ?? stored(place) ?? EMPTY;
}

function take(place: string, draft: Draft): void {
  drafts.set(place, draft);
  shown.get(place)?.(draft);
}

function store(place: string, draft: Draft): void {
  const files = draft.files.filter(({ uploaded }) => uploaded);
  const isWorthKeeping = hasReply(draft) || draft.note.trim() !== "";
  storage.set(place, isWorthKeeping ? { ...draft, files, refusals: [], savedAt: Date.now() } : undefined);
}

function stored(place: string): Draft | undefined {
  const { savedAt = 0, ...draft } = storage.get(place) ?? {};
  const age = Date.now() - savedAt;
  return age > KEPT_MS ? undefined : { ...EMPTY, ...draft, ...(age > FILES_KEPT_MS && { files: [] }) };
}

for (const place of storage.ids()) if (!stored(place)) store(place, EMPTY);

// What one tab has sent must not stay in another, ready to be sent again.
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  const place = key.slice(PREFIX.length);
  const theirs = stored(place) ?? EMPTY;
  const ours = drafts.get(place) ?? theirs;
  // The other tab knows nothing of the files that are on their way from this one.
  const uploading = ours.files.filter(({ uploaded }) => !uploaded);
  // The mode is this tab's own, or a note could turn into a reply under someone's fingers.
  take(place, { ...theirs, mode: ours.mode, files: [...theirs.files, ...uploading] });
});
