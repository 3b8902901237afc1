// Saving and deleting the console's pages. Each adds a version, with its author.
import type { Database, Sql } from "../../../db/database.ts";
import { GuichetError } from "../../../runtime/index.ts";
import { passagesOf } from "../passages.ts";
import { FRONT_MATTER, tidied } from "../sections.ts";
import { IS_LATEST, type PageContent, type PageVersion, pageOf } from "./live.ts";

export const MAX_PAGES = 200;
export const MAX_TEXT_CHARS = 50_000;
export const KEPT_VERSIONS = 50;
export const LISTED_DELETIONS = 50;

const CONTENT = ["title", "text", "keywords", "language", "url", "replaces"] as const;
const SUMMARY = ["page_id", "version", "title", "language", "replaces", "author", "saved_at"] as const;
const NO_CONTENT = { text: "", keywords: "", language: null, url: null, replaces: null };
/** One for all pages, so that revisions are committed in their order. */
const LOCKS = ["help pages"];

export type PageSummary = Pick<PageVersion, (typeof SUMMARY)[number]>;

interface Change {
  id: string;
  /** The version that the author was looking at, or 0 for a new page. */
  after: number;
  author: string;
  at: number;
}

/** Saving what the page already holds adds nothing, so a request that is sent twice does no harm. */
export async function savePage(database: Database, content: PageContent, change: Change): Promise<PageVersion> {
  if (hasFrontMatter(content.text))
    throw new GuichetError("front_matter", "text: front matter is read only in files, so give its values as fields");
  if (passagesOf(pageOf(change.id, content)).length === 0)
    throw new GuichetError("no_passage", "text: there is nothing to quote, so write an answer under the headings");

  return database.write(LOCKS, async (tx) => {
    const latest = await latestVersion(tx, change.id);
    if (latest && CONTENT.every((field) => latest[field] === content[field])) return latest;
    requireSeen(latest, change);
    const others = (await pagesInUse(tx)).filter(({ page_id }) => page_id !== change.id);
    if (others.length >= MAX_PAGES)
      throw new GuichetError("too_many_pages", `the console holds at most ${MAX_PAGES} pages`);
    const rival = others.find(({ replaces }) => replaces !== null && replaces === content.replaces);
    if (rival) throw new GuichetError("already_replaced", `the page "${rival.title}" replaces that one already`);
    return addVersion(tx, { ...content, is_deleted: 0 }, change);
  });
}

export function deletePage(database: Database, change: Change): Promise<void> {
  return database.write(LOCKS, async (tx) => {
    const latest = await latestVersion(tx, change.id);
    if (!latest) throw noSuchPage(change.id);
    if (latest.is_deleted) return;
    requireSeen(latest, change);
    await addVersion(tx, { ...NO_CONTENT, title: latest.title, is_deleted: 1 }, change);
  });
}

export function pagesInUse(db: Sql): Promise<PageSummary[]> {
  return summaries(db).where("is_deleted", "=", 0).execute();
}

export function deletedPages(db: Sql): Promise<PageSummary[]> {
  return summaries(db).where("is_deleted", "=", 1).limit(LISTED_DELETIONS).execute();
}

/** The newest first. Throws `not_found` if there is none. */
export async function versionsOf(db: Sql, id: string): Promise<PageVersion[]> {
  const versions = await newestFirst(db, id).execute();
  if (versions.length === 0) throw noSuchPage(id);
  return versions;
}

/** Two rules around a paragraph look much the same, and are no fault. */
function hasFrontMatter(text: string): boolean {
  const [, yaml = ""] = FRONT_MATTER.exec(tidied(text)) ?? [];
  return /^\w+:/m.test(yaml);
}

function requireSeen(latest: PageVersion | undefined, { after }: Change): void {
  const version = latest?.version ?? 0;
  if (version !== after) throw new GuichetError("conflict", `the page is at version ${version}: read it again`);
}

async function addVersion(tx: Sql, content: PageContent & { is_deleted: 0 | 1 }, { id, after, author, at }: Change) {
  const last = await tx.selectFrom("help_versions").select("revision").orderBy("revision", "desc").limit(1).execute();
  const revision = (last[0]?.revision ?? 0) + 1;
  const version = after + 1;
  const row: PageVersion = { ...content, revision, page_id: id, version, is_latest: 1, author, saved_at: at };
  await tx.updateTable("help_versions").set({ is_latest: 0 }).where("page_id", "=", id).where(IS_LATEST).execute();
  await tx.insertInto("help_versions").values(row).execute();
  await tx
    .deleteFrom("help_versions")
    .where("page_id", "=", id)
    .where("version", "<=", version - KEPT_VERSIONS)
    .execute();
  return row;
}

function latestVersion(db: Sql, id: string): Promise<PageVersion | undefined> {
  return newestFirst(db, id).limit(1).executeTakeFirst();
}

function newestFirst(db: Sql, id: string) {
  return db.selectFrom("help_versions").selectAll().where("page_id", "=", id).orderBy("version", "desc");
}

function summaries(db: Sql) {
  return db.selectFrom("help_versions").select(SUMMARY).where(IS_LATEST).orderBy("revision", "desc");
}

function noSuchPage(id: string): GuichetError {
  return new GuichetError("not_found", `there is no help page ${id}`);
}
