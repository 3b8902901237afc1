// This process's copy of the pages that were written in the console.
import { sql } from "kysely";
import { compiled } from "../../../db/compiled.ts";
import type { Sql } from "../../../db/database.ts";
import type { Tables } from "../../../db/schema/index.ts";
import type { Page } from "../passages.ts";
import { readSections, tidied } from "../sections.ts";

export type PageVersion = Tables["help_versions"];
export type PageContent = Pick<PageVersion, "title" | "text" | "keywords" | "language" | "url" | "replaces">;

/** A literal, since neither database uses a partial index for a parameter. */
export const IS_LATEST = sql<boolean>`is_latest = 1`;

const selectChanged = compiled((db, { since }: { since: number }) =>
  db.selectFrom("help_versions").selectAll().where(IS_LATEST).where("revision", ">", since).orderBy("revision"),
);

export class WrittenPages {
  readonly #pages = new Map<string, Page>();
  readonly #onChange: (pages: Page[]) => void;
  #revision = 0;

  constructor(onChange: (pages: Page[]) => void) {
    this.#onChange = onChange;
  }

  get count(): number {
    return this.#pages.size;
  }

  /** Takes up what any server has saved. It costs one look-up in an index when nothing has changed. */
  async refresh(db: Sql): Promise<void> {
    const rows = await selectChanged(db, { since: this.#revision });
    // Calls overlap, and their answers come in any order.
    const unseen = rows.filter(({ revision }) => revision > this.#revision);
    for (const row of unseen) {
      // A page that changes moves to the end, so that every server has them in one order and breaks ties alike.
      this.#pages.delete(row.page_id);
      if (!row.is_deleted) this.#pages.set(row.page_id, pageOf(row.page_id, row));
      this.#revision = row.revision;
    }
    if (unseen.length > 0) this.#onChange([...this.#pages.values()]);
  }
}

export function pageOf(id: string, { title, text, keywords, language, url, replaces }: PageContent): Page {
  return {
    title,
    url: url ?? undefined,
    language: language ?? undefined,
    keywords: keywords.split(","),
    sections: readSections(tidied(text)).sections,
    written: { id, replaces },
  };
}
