import { useLayoutEffect, useState } from "preact/hooks";
import type { Attachment } from "../../lib/types.ts";

export interface DraftFile {
  key: string;
  name: string;
  /** Absent while it is on its way. */
  uploaded?: Attachment;
}

export interface Draft {
  text: string;
  files: DraftFile[];
  /** Why files that were last added are not among `files`. */
  refusals: string[];
  /** The last try, until the server answers it. The same reply goes again under the same key, and so arrives once. */
  unanswered?: { reply: string; key: string };
}

export type EditDraft = (change: (current: Draft) => Partial<Draft>) => void;

const EMPTY: Draft = { text: "", files: [], refusals: [] };

/** A draft survives a look at the trace or at another conversation, and a session that ends in mid-sentence. */
const drafts = new Map<string, Draft>();
/** An upload may end after its composer has gone, and must then reach the one that has taken its place. */
const shown = new Map<string, (draft: Draft) => void>();

export function useDraft(place: string): [Draft, EditDraft] {
  const [draft, show] = useState(drafts.get(place) ?? EMPTY);
  useLayoutEffect(() => {
    shown.set(place, show);
    return () => void (shown.get(place) === show && shown.delete(place));
  }, [place]);

  const edit: EditDraft = (change) => {
    const current = drafts.get(place) ?? EMPTY;
    const next = { ...current, ...change(current) };
    drafts.set(place, next);
    shown.get(place)?.(next);
  };
  return [draft, edit];
}
