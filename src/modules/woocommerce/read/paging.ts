// WooCommerce pages by offset, so a record that vanishes pulls the later ones forward, past the reader. Records are
// therefore read in the order of their ids, and a page counts only if it begins at or before the last id that was read.
import { z } from "zod";
import type { FeedPage, PageQuery } from "../../../platform/platform.ts";
import { type Api, type Call, isNoSuchRecord, OddRecord, type Query } from "../api.ts";
import type { Shop } from "./shop.ts";

export const PAGE_SIZE = 100;
const FIRST_STEP_BACK = 10;

export const listSchema = z.array(z.looseObject({ id: z.int() }));
export type Listed = z.output<typeof listSchema>[number];

const cursorSchema = z.object({ offset: z.int(), lastId: z.int() });

export async function pageOf(api: Api, path: string, cursor: string | null, call: Call): Promise<FeedPage<Listed>> {
  const { offset, lastId } = cursor === null ? { offset: 0, lastId: 0 } : cursorSchema.parse(JSON.parse(cursor));
  async function from(start: number) {
    const query = { ...call.query, orderby: "id", order: "asc", per_page: PAGE_SIZE, offset: start };
    const { value: records, headers } = await api.getWithHeaders(path, listSchema, { ...call, query });
    return { start, records, total: Number.parseInt(headers.get("x-wp-total") ?? "", 10) || undefined };
  }

  let page = await from(Math.max(0, offset - 1));
  const leavesGap = () => page.start > 0 && (page.records[0]?.id ?? Number.POSITIVE_INFINITY) > lastId;
  // The first step is short, or a shop that deletes all the time would be read a few records a page.
  for (let step = FIRST_STEP_BACK; leavesGap(); step = Math.min(step * 2, PAGE_SIZE - 1))
    page = await from(Math.max(0, page.start - step));

  const { start, records, total } = page;
  const next = { offset: start + records.length, lastId: Math.max(lastId, records.at(-1)?.id ?? 0) };
  // A plugin can make pages smaller than was asked.
  const hasMore = records.length === PAGE_SIZE || (records.length > 1 && next.offset < (total ?? 0));
  return { records: records.filter(({ id }) => id > lastId), next: hasMore ? JSON.stringify(next) : null, total };
}

export async function allOf(api: Api, path: string, call: Call): Promise<Listed[]> {
  const all: Listed[] = [];
  let cursor: string | null = null;
  do {
    const page = await pageOf(api, path, cursor, call);
    all.push(...page.records);
    cursor = page.next;
  } while (cursor !== null);
  return all;
}

/** The date has no zone, since older versions would shift one that ends in Z by the site's offset. */
export function changedSince(since: PageQuery["since"]): Query {
  return since === null ? {} : { modified_after: new Date(since).toISOString().slice(0, 19), dates_are_gmt: true };
}

/** Undefined if WooCommerce says that it has none. A ref that is no number, as a file's customer has, is not asked for. */
export async function oneOf(api: Api, path: string, ref: string, query: Query): Promise<Listed | undefined> {
  if (!/^[1-9]\d{0,14}$/.test(ref)) return undefined;
  return api.get(`${path}/${ref}`, listSchema.element, { query }).catch((error) => {
    if (isNoSuchRecord(error)) return undefined;
    throw error;
  });
}

/** A record that cannot be understood is left out with a warning, or the sync would never get past its page. */
export async function translated<Record>(
  { warn }: Shop,
  page: FeedPage<Listed>,
  translate: (listed: Listed) => Record | undefined | Promise<Record | undefined>,
): Promise<FeedPage<Record>> {
  const records: Record[] = [];
  for (const listed of page.records) {
    try {
      const record = await translate(listed);
      if (record) records.push(record);
    } catch (error) {
      if (!(error instanceof OddRecord)) throw error;
      warn(`a record is left out: ${error.message}`);
    }
  }
  return { ...page, records };
}
