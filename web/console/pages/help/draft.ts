// What is typed and not saved stays in this browser, so that a reload, a wrong click or a closed tab loses nothing.
import { useDesk } from "../../lib/desk.ts";
import { newKey } from "../../lib/keys.ts";
import { go } from "../../lib/route.ts";
import { storedValues } from "../../lib/storage.ts";
import type { Content } from "./types.ts";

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

/** By their pages' ids. Each account has its own, so that nobody saves a colleague's words under their name. */
export function useStoredDrafts() {
  const storage = storedValues<Draft>(`guichet.console.help ${useDesk().session.id} `);
  function get(id: string): Draft | undefined {
    const draft = storage.get(id);
    return draft && { base: Number(draft.base), content: { ...BLANK, ...draft.content } };
  }
  return { ...storage, get };
}
