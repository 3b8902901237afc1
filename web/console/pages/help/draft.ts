// What is typed and not saved stays in this browser, so that a reload, a wrong click or a closed tab loses nothing.
import { newKey } from "../../lib/keys.ts";
import { go } from "../../lib/route.ts";
import type { Content } from "./types.ts";

const PREFIX = "guichet.console.help.";
const BLANK: Content = { title: "", text: "", keywords: "", language: null, url: null, replaces: null };

export interface Draft {
  content: Content;
  /** The version that it started from, or 0. */
  base: number;
}

/** What a new page starts from, and the customers' questions that it is to answer. */
interface Start {
  content: Content;
  questions: string[];
}

/** The start is kept in the tab's history, so that a page which nobody has typed in leaves no draft behind. */
export function startPage(content: Partial<Content>, questions: string[] = []): void {
  go("help", newKey());
  history.replaceState({ content: { ...BLANK, ...content }, questions } satisfies Start, "");
}

export function startOfPage(): Start {
  return { content: BLANK, questions: [], ...history.state };
}

export function storedDraft(id: string): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return draft ? { base: Number(draft.base), content: { ...BLANK, ...draft.content } } : undefined;
  } catch {
    return undefined;
  }
}

/** False if the browser refuses to keep it. */
export function storeDraft(id: string, draft: Draft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(PREFIX + id, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + id);
    return true;
  } catch {
    return false;
  }
}

/** By their pages' ids. */
export function storedDrafts(): Map<string, Draft> {
  const drafts = new Map<string, Draft>();
  try {
    for (const key of Object.keys(localStorage).filter((it) => it.startsWith(PREFIX))) {
      const draft = storedDraft(key.slice(PREFIX.length));
      if (draft) drafts.set(key.slice(PREFIX.length), draft);
    }
  } catch {
    // A browser that refuses storage has none.
  }
  return drafts;
}
